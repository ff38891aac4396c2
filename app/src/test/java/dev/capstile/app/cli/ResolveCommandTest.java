package dev.capstile.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.Agent;
import dev.capstile.Caller;
import dev.capstile.Harness;
import dev.capstile.Tool;
import dev.capstile.app.wiring.Installation;
import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.call.Outcome;
import dev.capstile.internal.store.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResolveCommandTest {
  @TempDir Path folder;
  private final AtomicInteger runs = new AtomicInteger();
  private Runnable duringRun = () -> {};
  private NotesProject notes;
  private Store store;
  private Harness harness;

  /** A payment that breaks off the first time. */
  @BeforeEach
  void setUp() throws IOException {
    notes = NotesProject.in(folder);
    store = Installation.load(notes.config()).openStore();
    Tool pay =
        Tool.write(
            "pay",
            call -> {
              duringRun.run();
              if (runs.incrementAndGet() == 1) {
                throw new IOException("connection reset");
              }
              return "paid";
            });
    harness =
        Harness.builder(store).agent(Agent.named("clerk").allow("tool.pay")).tool(pay).build();
  }

  @AfterEach
  void closeStore() {
    store.close();
  }

  @Test
  void writeThatHappenedIsReplayed() {
    String id = pay().callId();

    CliRun run = notes.run("resolve", id, "--happened", "--why", "on the statement");

    assertThat(run.out()).contains(id, "pay by clerk", "will not run the tool");
    assertThat(pay()).isInstanceOf(Outcome.Replayed.class);
    assertThat(runs).hasValue(1);
    assertThat(notes.run("audit", "--events", "--json").out())
        .contains("call_resolved", "on the statement");
  }

  @Test
  void retryStandsForItsWriteWhichRunsAgainIfItDidNotHappen() {
    String first = pay().callId();
    String retry = pay().callId();

    CliRun run = notes.run("resolve", retry, "--did-not-happen");

    assertThat(run.out()).contains(first, "will run the tool");
    assertThat(pay()).isInstanceOf(Outcome.Success.class);
    assertThat(runs).hasValue(2);
    notes.run("resolve", retry, "--happened").assertRefused(first + " is settled as error");
  }

  @Test
  void runningCallIsRefused() {
    List<CliRun> tries = new ArrayList<>();
    duringRun =
        () ->
            store.forEachCall(call -> tries.add(notes.run("resolve", call.callId(), "--happened")));
    pay();
    tries.getFirst().assertRefused("is still running");
  }

  @Test
  void needsAKnownCallAndExactlyOneVerdict() {
    String id = pay().callId();
    notes.run("resolve", "call_0", "--happened").assertRefused("no call has the id 'call_0'");
    notes.run("resolve", id).assertRefused("either");
    notes.run("resolve", id, "--happened", "--did-not-happen").assertRefused("either");
    assertThat(pay()).isInstanceOf(Outcome.Unknown.class);
  }

  private Outcome pay() {
    return harness.runTool(
        Caller.agent("clerk"), Call.of("pay", Map.of()).with(Field.IDEMPOTENCY_KEY, "order-7"));
  }
}
