package dev.capstile.app.cli.pin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.app.cli.common.Terminal;
import dev.capstile.gateway.upstream.pin.LockFile;
import dev.capstile.gateway.upstream.pin.PinChange;
import dev.capstile.internal.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code pin} found and did.
 *
 * @param locked whether the lock file exists now
 * @param pinned how many tools of the configured servers are pinned
 */
record PinView(
    LockFile file,
    boolean locked,
    int pinned,
    List<PinChange> accepted,
    List<PinChange> waiting,
    List<String> outages) {

  static Map<String, Object> summary(PinChange change) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("tool", change.tool());
    json.put("change", change.kind());
    json.put("id", change.id());
    return json;
  }

  Map<String, @Nullable Object> toJson() {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("locked", locked);
    json.put("pinned", pinned);
    json.put("accepted", accepted.stream().map(PinView::inFull).toList());
    json.put("waiting", waiting.stream().map(PinView::inFull).toList());
    json.put("id", waiting.isEmpty() ? null : PinChange.idOf(waiting));
    json.put("unreachable", outages);
    return json;
  }

  /** Shows the changes to the person at the terminal, and says whether they accept them all. */
  static boolean ask(Terminal terminal, List<PinChange> changes) throws IOException {
    changes.forEach(change -> printWaiting(terminal, change));
    terminal.println("Accept all of this? [y/N] (--accept ID accepts one difference)");
    terminal.flush();
    String answer = new BufferedReader(new InputStreamReader(terminal.in(), UTF_8)).readLine();
    return answer != null && answer.strip().matches("(?i)y|yes");
  }

  /**
   * Prints it for a person.
   *
   * @param unseen whether to show in full what was accepted, too
   * @param configOption what a suggested command needs to find the same configuration
   */
  void print(Terminal terminal, boolean unseen, String configOption) {
    for (PinChange change : accepted) {
      terminal.println("accepted  " + change.kind() + "  " + change.tool());
      if (unseen) {
        printDifferences(terminal, change);
      }
    }
    waiting.forEach(change -> printWaiting(terminal, change));
    terminal.println(state());
    if (!waiting.isEmpty()) {
      terminal.println("Accept one difference by its id, or all that are shown here with:");
      terminal.println("  capstile" + configOption + " pin --accept " + PinChange.idOf(waiting));
    }
    outages.forEach(why -> terminal.error(why + " (its pins stay as they were)"));
  }

  private String state() {
    Path name = file.path().getFileName();
    String tools = pinned + (pinned == 1 ? " tool" : " tools");
    if (locked) {
      return "%s pins %s.".formatted(name, tools);
    }
    String inLedger = pinned == 0 ? "" : "The ledger pins %s. ".formatted(tools);
    return inLedger
        + (file.isWritable()
                ? "There is no %s; 'capstile pin' writes it when nothing differs."
                : "There is no %s, and its folder is read-only.")
            .formatted(name);
  }

  private static void printWaiting(Terminal terminal, PinChange change) {
    terminal.println(change.kind() + "  " + change.tool() + "  " + change.id());
    printDifferences(terminal, change);
  }

  private static Map<String, Object> inFull(PinChange change) {
    Map<String, Object> json = summary(change);
    json.put("differences", change.differences().stream().map(PinView::toJson).toList());
    return json;
  }

  private static Map<String, @Nullable Object> toJson(PinChange.Difference difference) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("path", difference.path());
    json.putAll(difference.values());
    return json;
  }

  private static void printDifferences(Terminal terminal, PinChange change) {
    for (PinChange.Difference difference : change.differences()) {
      terminal.println("  " + difference.path());
      difference
          .values()
          .forEach(
              (side, value) ->
                  rows(value)
                      .forEach(
                          row ->
                              terminal.println(
                                  (side.equals("before") ? "    - " : "    + ") + row)));
    }
    terminal.println();
  }

  /** Quoted as JSON, so that a text's own backslashes and trailing spaces are told from ours. */
  private static Stream<String> rows(@Nullable Object value) {
    return value instanceof String text
        ? Stream.of(text.split("(?<=\n)")).map(Json::write)
        : Stream.of(Json.write(value));
  }
}
