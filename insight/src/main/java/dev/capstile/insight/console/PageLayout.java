package dev.capstile.insight.console;

import static j2html.TagCreator.a;
import static j2html.TagCreator.body;
import static j2html.TagCreator.button;
import static j2html.TagCreator.code;
import static j2html.TagCreator.each;
import static j2html.TagCreator.footer;
import static j2html.TagCreator.form;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.head;
import static j2html.TagCreator.header;
import static j2html.TagCreator.html;
import static j2html.TagCreator.input;
import static j2html.TagCreator.label;
import static j2html.TagCreator.link;
import static j2html.TagCreator.main;
import static j2html.TagCreator.meta;
import static j2html.TagCreator.nav;
import static j2html.TagCreator.noscript;
import static j2html.TagCreator.p;
import static j2html.TagCreator.script;
import static j2html.TagCreator.section;
import static j2html.TagCreator.small;
import static j2html.TagCreator.span;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.text;
import static j2html.TagCreator.title;

import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.text.NameList;
import dev.capstile.service.web.WebResponse;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What surrounds every page.
 *
 * @param observed the agents in observe mode
 */
record PageLayout(MenuSection area, Operator operator, List<String> observed) {
  static final String ASSETS = "/console/";

  WebResponse around(Page page) {
    return document(
        page.status(),
        page.title(),
        a("Skip to the content").withHref("#content").withClass("skip"),
        header(
                brand(),
                nav(each(
                        List.of(MenuSection.values()),
                        to -> Html.tab(to.label(), to.path(), to == area)))
                    .attr("aria-label", "Console"),
                Html.post(
                    "/sign-out",
                    span(
                        Html.prose(operator.name()),
                        small(
                            Html.plain(
                                " · "
                                    + Stream.concat(
                                            Stream.of(operator.role().code()),
                                            operator.groups().stream())
                                        .collect(Collectors.joining(", "))))),
                    button("Sign out")))
            .withClass("top"),
        observeWarning(),
        main(
                Html.current(
                    "heading",
                    h1(Html.plain(page.title())),
                    p(Html.plain(page.lead())).withClass("lead")),
                page.content())
            .withId("content"),
        footer("All times are in UTC."));
  }

  static WebResponse signIn(int status, boolean hasIssuer) {
    return alone(
        status,
        "Sign in",
        hasIssuer
            ? p(
                a("Sign in with your company account")
                    .withHref(IssuerSignInRoutes.BEGIN)
                    .withId("at-issuer"))
            : each(),
        form(
                label(
                    text("Operator key or one-time link"),
                    input()
                        .withType("password")
                        .withName("key")
                        .attr("autocomplete", "current-password")
                        .isRequired()),
                button("Sign in").withClass("primary"),
                p().attr("role", "alert"))
            .withId("sign-in")
            .withMethod("post")
            .withAction(Console.SIGN_IN),
        noscript(p("The console needs JavaScript.")),
        p(
                text("No key yet? Run "),
                code("capstile operator create NAME"),
                text(" where the gateway runs."))
            .withClass("quiet"));
  }

  /** Shows nothing of the ledger. The script asks for the same address again, with the proof. */
  static WebResponse empty() {
    return document(
        200, "Loading", main(noscript(p("The console needs JavaScript."))).withId("loading"));
  }

  /** A page that needs neither a session nor the ledger. */
  static WebResponse problem(int status, String heading, String advice) {
    return alone(
        status,
        heading,
        p(Html.plain(advice)),
        p(a("Back to the console").withHref(MenuSection.OVERVIEW.path())));
  }

  static WebResponse redirect(String address) {
    return new WebResponse(303, "text/plain", "", Map.of("Location", address));
  }

  /** Always there, even if empty, so that a live page can show a change. */
  private DomContent observeWarning() {
    return Html.current(
        "observe",
        observed.isEmpty()
            ? each()
            : p(
                    strong(Html.plain("Observe mode is on for " + NameList.of(observed) + ".")),
                    text(" Calls that no rule allows are run. "),
                    code("capstile suggest"),
                    text(" writes the rules to enforce."))
                .withClass("observe")
                .attr("role", "alert"));
  }

  private static DomContent brand() {
    return a("Capstile").withHref(MenuSection.OVERVIEW.path()).withClass("brand");
  }

  private static WebResponse alone(int status, String heading, DomContent... content) {
    return document(
        status,
        heading,
        main(brand(), section(h1(heading), each(content)).withClass("card")).withClass("alone"));
  }

  private static WebResponse document(int status, String heading, DomContent... content) {
    var page =
        html(
                head(
                    meta().withCharset("utf-8"),
                    meta().withName("viewport").withContent("width=device-width, initial-scale=1"),
                    title(ReadableText.line(heading + " · Capstile")),
                    link().withRel("icon").withHref(ASSETS + "icon.svg"),
                    link().withRel("stylesheet").withHref(ASSETS + "console.css"),
                    script().withType("module").withSrc(ASSETS + "console.js")),
                body(content))
            .withLang("en");
    return new WebResponse(
        status, "text/html; charset=utf-8", "<!DOCTYPE html>" + page.render(), Map.of());
  }
}
