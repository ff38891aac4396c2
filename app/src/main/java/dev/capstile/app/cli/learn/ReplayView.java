package dev.capstile.app.cli.learn;

import dev.capstile.app.cli.common.Terminal;
import dev.capstile.app.cli.common.TextTable;
import dev.capstile.insight.replay.DecisionChange;
import dev.capstile.insight.replay.Replay;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A replay, for a person or as JSON. */
record ReplayView(Replay replay) {

  long changed() {
    return replay.changes().stream()
        .filter(change -> change.now() != null)
        .mapToLong(DecisionChange::calls)
        .sum();
  }

  long undetermined() {
    return replay.changes().stream().mapToLong(DecisionChange::calls).sum() - changed();
  }

  void print(Terminal terminal) {
    List<DecisionChange> changes = replay.changes();
    if (!changes.isEmpty()) {
      var table = new TextTable("CALLS", "AGENT", "TOOL", "WAS", "WOULD BE", "SUCH AS");
      for (DecisionChange change : changes) {
        table.row(
            Long.toString(change.calls()),
            change.agentId(),
            change.tool(),
            change.was().code(),
            wouldBe(change),
            change.examples().getFirst());
        change.examples().stream()
            .skip(1)
            .forEach(example -> table.row("", "", "", "", "", example));
      }
      terminal.print(table);
      terminal.println();
    }
    changes.stream()
        .flatMap(change -> Stream.ofNullable(change.undecided()))
        .distinct()
        .forEach(
            undecided ->
                terminal.println(
                    "undetermined (%s): %s".formatted(undecided.code(), undecided.text())));
    terminal.println(
        "Replayed %s: %d would change, %d undetermined."
            .formatted(replay.replayed(), changed(), undetermined()));
    if (replay.skipped() > 0) {
      terminal.println("Not replayed, as no rule decided them: " + replay.skipped() + ".");
    }
  }

  Map<String, Object> json() {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("replayed", replay.replayed().calls());
    json.put("skipped", replay.skipped());
    json.put("changed", changed());
    json.put("undetermined", undetermined());
    json.put("groups", replay.changes().stream().map(ReplayView::json).toList());
    return json;
  }

  private static Map<String, Object> json(DecisionChange change) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("agentId", change.agentId());
    json.put("tool", change.tool());
    json.put("was", change.was().code());
    json.put("now", now(change));
    Optional.ofNullable(why(change)).ifPresent(why -> json.put("reason", why));
    json.put("calls", change.calls());
    json.put("examples", change.examples());
    json.put("callId", change.callId());
    return json;
  }

  private static String wouldBe(DecisionChange change) {
    return now(change) + (why(change) == null ? "" : " (" + why(change) + ")");
  }

  private static String now(DecisionChange change) {
    return change.now() == null ? "undetermined" : change.now().code();
  }

  private static @Nullable String why(DecisionChange change) {
    return change.undecided() == null ? change.reason() : change.undecided().code();
  }
}
