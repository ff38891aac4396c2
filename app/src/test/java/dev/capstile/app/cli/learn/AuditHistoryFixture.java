package dev.capstile.app.cli.learn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.Caller;
import dev.capstile.Harness;
import dev.capstile.HarnessBuilder;
import dev.capstile.Tool;
import dev.capstile.app.cli.CliRun;
import dev.capstile.audit.Ledger;
import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.call.Outcome;
import dev.capstile.ledger.Ledgers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A folder with a configuration, whose agents' calls go through a real gate into its ledger. */
record AuditHistoryFixture(Path folder) {
  private static final List<Tool> TOOLS =
      List.of(
          Tool.read("read", _ -> "text").needs("doc.read on doc:{+doc}"),
          Tool.read("both", _ -> "text").needs("doc.read on doc:{+doc}", "doc.write on doc:{+to}"),
          Tool.read("many", _ -> "text").needs("doc.read on doc:{+docs[]}"),
          Tool.write("write", _ -> "done").needs("doc.write on doc:{+doc}").recording("size"),
          Tool.read("run", _ -> "done").needs("shell.run on command:{line}"),
          Tool.read("fetch", _ -> "page").needs("web.read on url:{+url}"),
          Tool.read("open", _ -> "text").needs("fs.write on file:{+path}").recording("path"));

  Path config() {
    return folder.resolve("capstile.yaml");
  }

  /** Writes the configuration, and hands over a gate that runs by it. */
  void work(String yaml, Consumer<Harness> work) throws IOException {
    Files.writeString(config(), "version: 1\n" + yaml);
    work(work);
  }

  void work(Consumer<Harness> work) {
    try (Ledger ledger = Ledgers.open(folder.resolve(".capstile/ledger.db"))) {
      HarnessBuilder builder = Harness.builder(ledger).configuration(config());
      TOOLS.forEach(builder::tool);
      work.accept(builder.build());
    }
  }

  /** The outcome's code, or a block's reason, of a call by the agent {@code a}. */
  static String call(Harness gate, String tool, Map<String, ?> args) {
    return call(gate, Caller.agent("a").actingFor("ana"), Call.of(tool, args));
  }

  static String call(Harness gate, Caller caller, Call call) {
    Call complete = call.with(Field.WORKSPACE_ID, "w").withKey(UUID.randomUUID().toString());
    Outcome outcome = gate.runTool(caller, complete);
    return outcome instanceof Outcome.Blocked blocked ? blocked.reason().code() : outcome.code();
  }

  static void read(Harness gate, String... docs) {
    Stream.of(docs).forEach(doc -> call(gate, "read", Map.of("doc", doc)));
  }

  CliRun run(Object... args) {
    return CliRun.of(Stream.concat(Stream.of("-c", config()), Stream.of(args)).toArray());
  }

  CliRun replay(String text) throws IOException {
    return run("replay", Files.writeString(folder.resolve("candidate.yaml"), text), "--json");
  }

  /** What {@code suggest} prints, once a replay has found that it changes nothing. */
  String suggestion() throws IOException {
    CliRun suggested = run("suggest");
    assertThat(suggested.code()).as(suggested.err()).isZero();
    CliRun replayed = replay(suggested.out());
    assertThat(replayed.code()).as(suggested.out() + replayed.out() + replayed.err()).isZero();
    return suggested.out();
  }
}
