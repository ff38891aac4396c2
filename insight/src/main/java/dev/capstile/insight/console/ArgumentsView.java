package dev.capstile.insight.console;

import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.dl;
import static j2html.TagCreator.each;
import static j2html.TagCreator.pre;
import static j2html.TagCreator.span;
import static j2html.TagCreator.summary;

import dev.capstile.internal.approvals.ApprovalDetails;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.text.Clip;
import dev.capstile.internal.text.Escapes;
import j2html.tags.DomContent;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A call's arguments, in full: as a person reads them, and exactly. */
final class ArgumentsView {
  /** A text that could be taken for another kind of value, or whose ends cannot be seen. */
  private static final Pattern UNCLEAR =
      Pattern.compile("(?s)|true|false|null|-?[\\d.]+(?:[eE][-+]?\\d+)?|[\\s\\h\"\\[{].*|.*\\h");

  private static final int SHORT = 80;

  private ArgumentsView() {}

  /** The arguments in {@code shownElsewhere} are only among the exact ones. */
  static DomContent of(Map<String, @Nullable Object> args, Set<String> shownElsewhere) {
    if (args.isEmpty()) {
      return Html.aside("None.");
    }
    return each(
        dl(Html.all(
                args.entrySet().stream()
                    .filter(arg -> !shownElsewhere.contains(arg.getKey()))
                    .map(arg -> Html.fact(arg.getKey(), value(arg.getValue())))))
            .withClass("arguments"),
        details(
            summary("Exact arguments"),
            dl(Html.all(
                    args.entrySet().stream()
                        .map(
                            arg ->
                                Html.fact(
                                    arg.getKey(),
                                    exact(ApprovalDetails.exactLines(arg.getValue()).stream())))))
                .withClasses("arguments", "exact")));
  }

  /** Shows those that the audit kept, or else says {@code ifNone}. */
  static DomContent ofRecorded(AuditedCall call, String ifNone) {
    String note = "Only the arguments that the tool's mapping records were kept.";
    return recorded(call)
        .map(args -> each(of(args, Set.of()), Html.aside(note)))
        .orElse(Html.aside(ifNone));
  }

  /** Those of a call that the audit kept; empty if its tool's mapping records none. */
  static Optional<Map<String, @Nullable Object>> recorded(AuditedCall call) {
    return call.call().detail().get("args") instanceof Map<?, ?> args
        ? Optional.of(Json.asObject(args))
        : Optional.empty();
  }

  /**
   * The first few in a table's cell. A long value is left out whole, as its start could mislead.
   */
  static DomContent brief(Map<String, @Nullable Object> args) {
    return span(
            Html.all(
                args.entrySet().stream()
                    .limit(6)
                    .map(
                        arg -> {
                          String value =
                              arg.getValue() instanceof String text
                                  ? text
                                  : Json.write(arg.getValue());
                          return span(
                              Html.quiet(Clip.to(SHORT, arg.getKey()) + " "),
                              value.length() > SHORT
                                  ? Html.quiet(
                                      "(" + Html.counted(value.length(), "character") + ")")
                                  : Html.prose(value));
                        })),
            args.size() > 6 ? Html.quiet("and " + (args.size() - 6) + " more") : each())
        .withClass("brief");
  }

  /** Text that an agent or a tool wrote, set apart from the console's own words. */
  static DomContent block(String text) {
    // A browser drops one line end at the start of the box.
    return pre(Html.readable("\n" + text, "\n\t"));
  }

  /** Lines of JSON, in which everything invisible is an escape. */
  static DomContent exact(Stream<String> lines) {
    return pre(lines.map(Escapes::line).collect(Collectors.joining("\n")));
  }

  private static DomContent value(@Nullable Object value) {
    if (!(value instanceof String text)
        || (!text.contains("\n") && UNCLEAR.matcher(text).matches())) {
      String json = Json.write(value);
      return block(
          json.length() <= SHORT
              ? json
              : Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value));
    }
    return div(block(text)).withClass("words").attr("dir", "auto");
  }
}
