package dev.capstile.insight.console;

import static j2html.TagCreator.dl;
import static j2html.TagCreator.p;
import static j2html.TagCreator.pre;

import dev.capstile.internal.approvals.ApprovalDetails;
import dev.capstile.internal.text.Escapes;
import j2html.tags.DomContent;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A call's arguments, exactly and in full. */
final class ArgumentsView {
  private ArgumentsView() {}

  static DomContent of(Map<String, @Nullable Object> args) {
    if (args.isEmpty()) {
      return p("None.").withClass("quiet");
    }
    return dl(Html.all(
            args.entrySet().stream()
                .map(
                    arg ->
                        Html.fact(
                            arg.getKey(),
                            block(ApprovalDetails.exactLines(arg.getValue()).stream())))))
        .withClass("arguments");
  }

  /** Lines that an agent or a tool wrote, set apart from the console's own words. */
  static DomContent block(Stream<String> lines) {
    return pre(lines.map(Escapes::keepingTabs).collect(Collectors.joining("\n")));
  }
}
