package dev.capstile.pipeline;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.call.Outcome;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.tool.ToolInvocation;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.internal.writes.Leases;
import dev.capstile.internal.writes.UnknownWriteResolver;
import dev.capstile.internal.writes.WriteSettings;
import dev.capstile.service.gate.Gate;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnknownWritesTest extends HarnessFixture {
  private static final Call KEYLESS = call("pay", "shop");
  private static final Call KEYED = KEYLESS.withKey("k");

  private final CompletableFuture<ToolReply> late = new CompletableFuture<>();
  private final Queue<ToolReply> replies =
      new ArrayDeque<>(List.of(new ToolReply.Lost("timed out", late)));

  private ToolReply next(ToolInvocation invocation) {
    return requireNonNullElse(replies.poll(), new ToolReply.Done("paid"));
  }

  private UnknownWriteResolver.Result resolve(Outcome outcome, boolean happened) {
    return new UnknownWriteResolver(store(), WriteSettings.DEFAULT)
        .resolve(outcome.callId(), happened, "operator", null);
  }

  @Test
  void anUnknownNeverExpiresForItsKeyOrAnEqualKeylessWrite() {
    Gate gate = gate(this::next);
    Outcome first = send(gate, KEYED);
    clock.advance(Duration.ofDays(400));

    assertThat(((Outcome.Unknown) send(gate, KEYED)).message())
        .contains("capstile resolve " + first.callId());
    assertThat(send(gate, KEYLESS)).isInstanceOf(Outcome.Unknown.class);
    assertThat(reached).hasSize(1);
  }

  @Test
  void aLateAnswerSettlesTheCall() {
    Gate gate = gate(this::next);
    send(gate, KEYLESS);

    late.complete(new ToolReply.Done("paid late"));

    assertThat(((Outcome.Replayed) send(gate, KEYLESS)).result()).isEqualTo("paid late");
    assertThat(auditedOutcomes()).containsExactly("success", "replayed");
  }

  @Test
  void aWriteThatHappenedIsReplayedWithoutABody() {
    Gate gate = gate(this::next);
    Outcome first = send(gate, KEYED);

    assertThat(resolve(first, true)).isEqualTo(UnknownWriteResolver.Result.RESOLVED);

    assertThat(((Outcome.Replayed) send(gate, KEYED)).message()).contains("a person confirmed");
    assertThat(resolve(first, false)).isEqualTo(UnknownWriteResolver.Result.NOT_UNKNOWN);
    assertThat(reached).hasSize(1);
  }

  @Test
  void aKeylessWriteThatHappenedIsToldHoweverLateAndWhateverCameBetween() {
    Gate gate = gate(this::next);
    resolve(send(gate, KEYLESS), true);
    send(gate, Call.of("pay", Map.of("account", "shop", "amount", 1)));
    clock.advance(Duration.ofDays(3));

    assertThat(((Outcome.Replayed) send(gate, KEYLESS)).message())
        .contains("Nothing ran now", "a person confirmed", "call again and it will run");
    assertThat(reached).hasSize(2);
    assertThat(send(gate, KEYLESS)).isInstanceOf(Outcome.Success.class);
  }

  @Test
  void aKeyIsKeptUntilItsCallerWasToldAndForADayAfter() {
    Gate gate = gate(this::next);
    resolve(send(gate, KEYED), true);

    clock.advance(Duration.ofDays(3));
    assertThat(send(gate, KEYED)).isInstanceOf(Outcome.Replayed.class);
    clock.advance(Duration.ofHours(23));
    assertThat(send(gate, KEYED)).isInstanceOf(Outcome.Replayed.class);
    assertThat(reached).hasSize(1);
  }

  @Test
  void theAnswerToALaterSendingSettlesTheEarlierOnes() {
    replies.add(new ToolReply.Lost("timed out", null));
    Gate gate = gate(tool -> tool.idempotent(true), this::next);

    Stream.generate(() -> send(gate, KEYLESS)).limit(3).forEach(outcome -> {});

    assertThat(auditedOutcomes()).containsExactly("success", "success", "success");
  }

  @Test
  void resolvingAnySendingSettlesThemAll() {
    replies.add(new ToolReply.Lost("timed out", null));
    Gate gate = gate(tool -> tool.idempotent(true), this::next);
    Outcome first = send(gate, KEYLESS);
    Outcome second = send(gate, KEYLESS);

    assertThat(new UnknownWriteResolver(store(), WriteSettings.DEFAULT).writeOf(first.callId()))
        .map(AuditedCall::callId)
        .contains(second.callId());
    resolve(second, false);

    assertThat(auditedOutcomes()).containsExactly("error", "error");
  }

  @Test
  void aWriteThatDidNotHappenCanRunAgain() {
    Gate gate = gate(this::next);
    resolve(send(gate, KEYED), false);

    send(gate, KEYED);

    assertThat(auditedOutcomes()).containsExactly("error", "success");
  }

  @Test
  void theToolsLateWordBeatsAPersonsGuess() {
    Gate gate = gate(this::next);
    resolve(send(gate, KEYED), false);

    late.complete(new ToolReply.Done("paid late"));

    assertThat(send(gate, KEYED)).isInstanceOf(Outcome.Replayed.class);
  }

  @Test
  void onlyAnIdempotentWriteIsSentAgainAndWithTheSameKey() {
    replies.add(new ToolReply.NotReached("connection refused"));
    Gate gate = gate(tool -> tool.idempotent(true), this::next);

    assertThat(Stream.generate(() -> send(gate, KEYLESS).code()).limit(3))
        .containsExactly("unknown", "unknown", "success");
    assertThat(reached.stream().map(call -> call.get(Field.IDEMPOTENCY_KEY)).distinct()).hasSize(1);
  }

  /** The caller has retried, so even a keyless write's first answer does not count as received. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aLapsedLeaseMakesAWriteUnknownButItsOwnProcessMayStillSettleIt(boolean keyed)
      throws Exception {
    Call call = keyed ? KEYED : KEYLESS;
    Gate slow = gate(invocation -> late.get());
    var first = inBackground(() -> send(slow, call));
    await().until(() -> !reached.isEmpty());
    Gate otherProcess = gate(this::next);

    // The lease is renewed by the real clock, so time is moved until a look finds it lapsed.
    var retry = inBackground(() -> send(otherProcess, call));
    await()
        .until(
            () -> {
              clock.advance(Leases.LENGTH.multipliedBy(2));
              return retry.isDone();
            });
    late.complete(new ToolReply.Done("paid"));

    assertThat(retry.get()).isInstanceOf(Outcome.Unknown.class);
    assertThat(first.get()).isInstanceOf(Outcome.Success.class);
    store().journal().run(ledger -> {}); // A delivery is recorded in the background.
    clock.advance(Leases.LENGTH.multipliedBy(2));
    assertThat(send(otherProcess, call)).isInstanceOf(Outcome.Replayed.class);
    assertThat(reached).hasSize(1);
  }
}
