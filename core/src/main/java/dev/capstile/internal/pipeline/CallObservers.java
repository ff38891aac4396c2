package dev.capstile.internal.pipeline;

import dev.capstile.call.Field;
import dev.capstile.call.Reason;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The observers of calls. Safe for concurrent use. */
final class CallObservers {
  private static final System.Logger LOG = System.getLogger(CallObservers.class.getName());

  private final List<CallObserver> all = new CopyOnWriteArrayList<>();
  private final AtomicBoolean warned = new AtomicBoolean();

  /** From now on, this one is told too. */
  void add(CallObserver observer) {
    all.add(observer);
  }

  /** Tells them how a call ended. Nothing that they throw reaches the caller. */
  void tell(CallState state, String outcome, @Nullable Reason reason) {
    if (all.isEmpty()) {
      return;
    }
    ReceivedCall call = state.received();
    String agentId = call.identity().agentId();
    var observed =
        new EndedCall(
            call.id(),
            call.request().door(),
            call.config().policy().agent(agentId) == null ? null : agentId,
            state.tool() == null ? null : state.tool().name(),
            outcome,
            reason,
            call.elapsed(),
            call.call().get(Field.TRACE_ID),
            call.request().callerSpan());
    for (CallObserver observer : all) {
      try {
        observer.ended(observed);
      } catch (RuntimeException | LinkageError e) {
        if (!warned.getAndSet(true)) {
          LOG.log(Level.WARNING, () -> "metrics or traces are missing calls: " + e);
        }
      }
    }
  }
}
