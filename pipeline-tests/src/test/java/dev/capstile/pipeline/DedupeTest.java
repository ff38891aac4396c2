package dev.capstile.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.internal.mapping.RetrySettings;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.ProgressListener;
import dev.capstile.internal.store.Usage;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.internal.writes.UnknownWriteResolver;
import dev.capstile.internal.writes.WriteSettings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DedupeTest extends HarnessFixture {
  private final AtomicReference<ToolReply> reply =
      new AtomicReference<>(new ToolReply.Done("refunded"));

  private boolean failsCleanly;

  private Outcome refund(String actor, Object order, int amount) {
    var dedupe = new RetrySettings.Dedupe(List.of("order"), Duration.ofDays(3));
    Call call = Call.of("pay", Map.of("account", "shop", "order", order, "amount", amount));
    return send(
        gate(tool -> tool.dedupe(dedupe).failsCleanly(failsCleanly), invocation -> reply.get()),
        call.with(Field.ACTOR_ID, actor));
  }

  @Test
  void theNamedArgumentsAreAKeyAcrossAllCallers() {
    assertThat(refund("user-1", 7, 100)).isInstanceOf(Outcome.Success.class);

    assertThat(refund("user-1", 7, 100)).isInstanceOf(Outcome.Replayed.class);
    assertBlocked(refund("user-1", 7, 99), Reason.KEY_REUSED);
    assertThat(assertBlocked(refund("user-2", "7", 100), Reason.KEY_REUSED).message())
        .doesNotContain("user-1");
    assertThat(refund("user-2", 8, 100)).isInstanceOf(Outcome.Success.class);
  }

  @Test
  void holdsForItsWholeWindowThoughKeysLastOnlyADay() {
    refund("user-1", 7, 100);

    clock.advance(Duration.ofDays(2));
    assertBlocked(refund("user-2", 7, 100), Reason.KEY_REUSED);
    clock.advance(Duration.ofDays(2));
    assertThat(refund("user-2", 7, 100)).isInstanceOf(Outcome.Success.class);
  }

  @Test
  void aReportedFailureKeepsItUntilAPersonSaysThatNothingHappened() {
    reply.set(new ToolReply.Failed("the backend timed out", null));
    Outcome failed = refund("user-1", 7, 100);
    reply.set(new ToolReply.Done("refunded"));

    assertThat(((Outcome.Replayed) refund("user-1", 7, 100)).message())
        .contains("may have acted", "capstile resolve " + failed.callId());
    assertBlocked(refund("user-2", 7, 100), Reason.KEY_REUSED);
    assertThat(reached).hasSize(1);

    new UnknownWriteResolver(store(), WriteSettings.DEFAULT)
        .resolve(failed.callId(), false, "operator", null);
    assertThat(refund("user-1", 7, 100)).isInstanceOf(Outcome.Success.class);
  }

  @Test
  void reportsFollowAFailureThatIsResolvedAfterItWasSummarized() {
    reply.set(new ToolReply.Failed("the backend timed out", null));
    Outcome failed = refund("user-1", 7, 100);
    var filler = new ChainEntry.Event("filler", null, "test", Map.of());
    store().journal().run(ledger -> IntStream.range(0, 4096).forEach(i -> ledger.append(filler)));
    store().summarize(() -> true);

    new UnknownWriteResolver(store(), WriteSettings.DEFAULT)
        .resolve(failed.callId(), true, "operator", null);

    assertThat(store().audit().history().usage(null, null, ProgressListener.NONE).calls())
        .map(Usage.Calls::outcome)
        .containsExactly("success");
  }

  @Test
  void aCleanFailureFreesItAndADoubtNeverDoes() {
    failsCleanly = true;
    reply.set(new ToolReply.Failed("declined", null));
    refund("user-1", 7, 100);
    reply.set(new ToolReply.Lost("timed out", null));
    assertThat(refund("user-2", 7, 100)).isInstanceOf(Outcome.Unknown.class);

    clock.advance(Duration.ofDays(400));

    assertBlocked(refund("user-1", 7, 100), Reason.KEY_REUSED);
    assertThat(reached).hasSize(2);
  }
}
