package dev.capstile.app.cli;

import dev.capstile.app.cli.common.TextTable;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.mapping.NeedSpec;
import dev.capstile.internal.text.NameList;
import dev.capstile.service.gate.ToolAccess;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One tool as {@code capstile tools} shows it. The components are the JSON's fields. */
record ToolView(
    String tool,
    String effect,
    boolean mapped,
    List<NeedView> needs,
    List<String> allow,
    List<String> ask) {

  /**
   * A need's template.
   *
   * @param allUnder whether the tool reaches what lies under the resource too
   * @param writes whether this need makes a call of a read tool a write
   */
  record NeedView(String cap, @Nullable String when, boolean allUnder, boolean writes) {
    static NeedView of(NeedSpec spec) {
      return new NeedView(spec.cap(), spec.when(), spec.whole() || spec.subtree(), spec.writes());
    }

    String text() {
      return cap
          + (allUnder ? " and all under it" : "")
          + (when == null ? "" : " (some calls)")
          + (writes ? " (then a write)" : "");
    }
  }

  static ToolView of(ToolAccess access) {
    Mapping mapping = access.mapping();
    boolean mapped = !mapping.needs().isEmpty();
    List<NeedView> needs =
        mapped
            ? mapping.needs().stream().map(NeedView::of).toList()
            : mapping.shapes().stream()
                .map(shape -> new NeedView(shape.name(), null, false, false))
                .toList();
    return new ToolView(
        access.name(), mapping.effect().code(), mapped, needs, access.allow(), access.ask());
  }

  /** Adds a row for each need. */
  void addTo(TextTable table) {
    String first = needs.getFirst().text() + (mapped ? "" : " (unmapped)");
    table.row(tool, effect, names(allow), names(ask), first);
    needs.stream().skip(1).forEach(need -> table.row("", "", "", "", need.text()));
  }

  private static String names(List<String> agents) {
    return agents.isEmpty() ? "-" : NameList.of(agents, ",");
  }
}
