package dev.capstile.app.demo;

import static dev.capstile.app.demo.Scene.step;

import dev.capstile.Agent;
import dev.capstile.Caller;
import dev.capstile.Harness;
import dev.capstile.Task;
import dev.capstile.app.cli.common.Terminal;
import dev.capstile.app.cli.common.TextTable;
import dev.capstile.audit.Ledger;
import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import dev.capstile.ledger.Ledgers;
import dev.capstile.policy.Preflight;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Three agents try to review a repository, and one of them may only read. */
final class LabScene {
  private static final String REPO = "repo:abd-ids-class";
  private static final String READ = "github.read on " + REPO;
  private static final String WRITE = "github.write on " + REPO;
  private static final Task REVIEW = Task.named("review").requires(READ, WRITE);

  private static final List<LabAgent> AGENTS =
      List.of(
          new LabAgent("agent-read-only", List.of(READ)),
          new LabAgent("agent-write", List.of(READ, WRITE)),
          new LabAgent("agent-full-access", List.of("github.read on *", "github.write on *")));

  private static final List<Call> CALLS =
      List.of(
          Call.of("github.read", Map.of("repo", REPO)),
          Call.of("github.write", Map.of("repo", REPO, "text", "LGTM after capability check")));

  private record LabAgent(String id, List<String> holds) {
    Agent agent() {
      return Agent.named(id).allow(holds.toArray(String[]::new));
    }
  }

  private LabScene() {}

  static void play(Terminal terminal, Path folder) throws IOException {
    var repository = new ScratchRepository(folder);
    try (Ledger ledger = Ledgers.open(folder.resolve("ledger.db"))) {
      // The arguments hold no secret, and plain hashes are the same in every run.
      var builder =
          Harness.builder(ledger)
              .unsafeUnkeyedHashes()
              .tool(repository.readTool())
              .tool(repository.writeTool());
      AGENTS.forEach(holder -> builder.agent(holder.agent()));
      Harness harness = builder.build();

      step(terminal, "What each agent holds, beside what the task requires:", holdings(harness));
      step(terminal, "All three try anyway. The gate checks each call:", calls(harness));
      step(
          terminal,
          "The ledger has them all, with a hash in place of the arguments:",
          entries(ledger));
      step(terminal, "Counted and verified from the ledger:", summary(ledger));
    }
    var comments = new TextTable();
    repository.comments().forEach(comments::row);
    step(terminal, "The comments that reached the disk:", comments);
  }

  private static TextTable holdings(Harness harness) {
    var table = new TextTable("AGENT", "HOLDS", "required_caps", "MET");
    for (LabAgent holder : AGENTS) {
      List<Preflight.Line> required =
          harness.checkCapability(Caller.agent(holder.id()), REVIEW).lines();
      for (int i = 0; i < required.size(); i++) {
        table.row(
            i == 0 ? holder.id() : "",
            i < holder.holds().size() ? holder.holds().get(i) : "-",
            required.get(i).cap(),
            required.get(i).status() == Preflight.Status.HELD ? "yes" : "no");
      }
    }
    return table;
  }

  private static TextTable calls(Harness harness) {
    var table = new TextTable("AGENT", "CALLS", "AND GETS");
    for (LabAgent holder : AGENTS) {
      for (Call call : CALLS) {
        String answer =
            switch (harness.runTool(Caller.agent(holder.id()), call)) {
              case Outcome.Success success -> String.valueOf(success.result());
              case Outcome.Blocked blocked -> "error: " + blocked.message();
              case Outcome other -> other.code();
            };
        table.row(holder.id(), call.toolName(), answer);
      }
    }
    return table;
  }

  /** One row for each call. */
  private static TextTable entries(Ledger ledger) {
    var table = new TextTable("AGENT", "TOOL", "ARGS HASH", "OUTCOME");
    ledger.forEachCall(
        call ->
            table.row(
                call.agentId(), call.tool(), TextTable.shortHash(call.argsHash()), call.outcome()));
    return table;
  }

  /** The number of calls with each outcome, and the state of the hash chain. */
  private static TextTable summary(Ledger ledger) {
    Map<String, Integer> counts = new TreeMap<>();
    ledger.forEachCall(call -> counts.merge(call.outcome(), 1, Integer::sum));
    return new TextTable()
        .row(
            counts.entrySet().stream()
                .map(count -> count.getKey() + ": " + count.getValue())
                .collect(Collectors.joining(", ")))
        .row("hash chain: " + ledger.findTampering().orElse("intact"));
  }
}
