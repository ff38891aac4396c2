package dev.capstile.insight.console;

import static j2html.TagCreator.a;
import static j2html.TagCreator.bdi;
import static j2html.TagCreator.blockquote;
import static j2html.TagCreator.button;
import static j2html.TagCreator.code;
import static j2html.TagCreator.datalist;
import static j2html.TagCreator.dd;
import static j2html.TagCreator.div;
import static j2html.TagCreator.dt;
import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.input;
import static j2html.TagCreator.label;
import static j2html.TagCreator.mark;
import static j2html.TagCreator.nav;
import static j2html.TagCreator.option;
import static j2html.TagCreator.p;
import static j2html.TagCreator.section;
import static j2html.TagCreator.small;
import static j2html.TagCreator.span;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.table;
import static j2html.TagCreator.tbody;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.th;
import static j2html.TagCreator.thead;
import static j2html.TagCreator.time;
import static j2html.TagCreator.tr;

import dev.capstile.internal.scope.CaseFold;
import dev.capstile.internal.store.AuditTime;
import dev.capstile.internal.store.CallQuery;
import j2html.tags.DomContent;
import j2html.tags.specialized.FormTag;
import j2html.tags.specialized.TableTag;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pieces that pages share. j2html escapes all text and attributes; nothing here is raw. */
final class Html {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("d MMM HH:mm:ss", Locale.ENGLISH).withZone(ZoneOffset.UTC);

  private Html() {}

  /** Text that anybody may have written, on one line and with nothing invisible. */
  static DomContent plain(String text) {
    return readable(text, "");
  }

  /** A person's or an agent's sentence, which reads in the direction of its own language. */
  static DomContent prose(String text) {
    return bdi(plain(text));
  }

  /** As {@link #plain}, but the characters in {@code kept} stay as they are. */
  static DomContent readable(String text, String kept) {
    return all(
        ReadableText.parts(text, kept).stream()
            .map(
                part ->
                    part.spelt()
                        ? mark(part.text()).withTitle("Not visible in the text itself")
                        : text(part.text())));
  }

  /** A second line in a table's cell. */
  static DomContent remark(DomContent... content) {
    return small(content);
  }

  /** What an operator must not miss, in the colour of an outcome. */
  static DomContent banner(String outcome, DomContent... content) {
    return div(content).withClasses("notice", "o-" + outcome);
  }

  /** What came of the form that was just sent. */
  static DomContent notice(boolean done, DomContent... content) {
    return div(content)
        .withClasses("notice", done ? "o-success" : "o-pending")
        .attr("role", "status");
  }

  /** Who did something and when, and their note if they left one. */
  static DomContent signed(String what, String by, Instant at, @Nullable String why) {
    return each(
        p(strong(text(what + " by "), prose(by)), text(" on "), when(at)),
        why == null ? each() : blockquote(plain(why)).attr("dir", "auto"));
  }

  static DomContent tabs(String name, Stream<DomContent> tabs) {
    return nav(all(tabs)).withClass("spans").attr("aria-label", name);
  }

  /** A field of a filter, with values to choose from. */
  static DomContent field(String words, String name, String value, Stream<String> suggested) {
    return each(
        label(
            text(words),
            input()
                .withName(name)
                .withValue(ReadableText.line(value))
                .attr("list", name + "-values")
                .attr("autocomplete", "off")
                .attr("autocapitalize", "none")),
        datalist(
                all(
                    suggested
                        .map(ReadableText::line)
                        .distinct()
                        .limit(Paging.SIZE)
                        .map(one -> option().withValue(one))))
            .withId(name + "-values"));
  }

  static DomContent filter(String action, DomContent... content) {
    return form(content).withAction(action).withClass("filter").attr("role", "search");
  }

  /** Whether a text holds each word of a search, in any letter case. */
  static boolean found(String search, String text) {
    return Stream.of(CaseFold.of(search).split("\\s+")).allMatch(CaseFold.of(text)::contains);
  }

  /** The same, for a name or a value that must be read exactly. */
  static DomContent exact(String text) {
    return code(plain(text));
  }

  static DomContent linked(String text, String address) {
    return a(plain(text)).withHref(address);
  }

  static DomContent quiet(String text) {
    return span(plain(text)).withClass("quiet");
  }

  /** A sentence of the console's own that matters less than what is around it. */
  static DomContent aside(String words) {
    return p(words).withClass("quiet");
  }

  /** The line above a list that says how long it is. */
  static DomContent total(long count, String noun, DomContent... more) {
    return p(strong(counted(count, noun)), each(more)).withClass("total");
  }

  static DomContent when(Instant instant) {
    String full = AuditTime.format(instant);
    return time(TIME.format(instant)).attr("datetime", full).withTitle(full);
  }

  static String number(long count) {
    return String.format(Locale.ENGLISH, "%,d", count);
  }

  /** A number of calls, as a link to them. */
  static DomContent count(long calls, CallQuery query) {
    return calls == 0 ? text("0") : a(number(calls)).withHref(CallFilter.address(query));
  }

  static String counted(long count, String noun) {
    return number(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** An outcome or a verdict, in its colour. */
  static DomContent badge(String code) {
    return span(plain(code)).withClasses("badge", "o-" + code);
  }

  static DomContent tab(String label, String address, boolean current) {
    return a(label).withHref(address).condAttr(current, "aria-current", "page");
  }

  static DomContent card(String heading, DomContent... content) {
    return section(h2(plain(heading)), each(content)).withClass("card");
  }

  static DomContent empty(String words) {
    return p(words).withClass("empty");
  }

  static DomContent fact(String name, DomContent value) {
    return div(dt(plain(name)), dd(value));
  }

  static DomContent all(Stream<? extends DomContent> parts) {
    return each(parts.toArray(DomContent[]::new));
  }

  static TableTag grid(List<String> headings, Stream<? extends DomContent> rows) {
    return table(
        thead(tr(each(headings, heading -> th(heading).attr("scope", "col")))), tbody(all(rows)));
  }

  static DomContent row(DomContent... cells) {
    return tr(all(Stream.of(cells).map(cell -> td(cell))));
  }

  /** A list that the script keeps up to date, except while someone is working in it. */
  static DomContent live(DomContent... content) {
    return each(
        div(
                span("Live").withId("live-status").withClass("o-success"),
                button("Pause").withId("pause").withType("button"))
            .withClass("follow"),
        div(content).withId("live"));
  }

  /** A part that the script replaces as soon as it changes, whatever the operator is doing. */
  static DomContent current(String id, DomContent... content) {
    return div(content).withId(id).attr("data-current", "");
  }

  /** A form, to which the script adds the session's proof. */
  static FormTag post(String action, DomContent... content) {
    return form(content)
        .withMethod("post")
        .withAction(action)
        .with(input().withType("hidden").withName("proof"));
  }
}
