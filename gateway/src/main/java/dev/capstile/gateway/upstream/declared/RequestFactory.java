package dev.capstile.gateway.upstream.declared;

import dev.capstile.call.Call;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.call.Traceparent;
import dev.capstile.internal.mapping.SentArguments;

/** Turns calls of one tool into what is sent to it. */
@FunctionalInterface
public interface RequestFactory {

  /** Makes a call ready to send. Has no effect, so it also serves to check a call. */
  PreparedRequest prepare(Call call, Traceparent span) throws Refusal;

  /** Which arguments are part of what is sent. */
  default SentArguments sent() {
    return SentArguments.ALL;
  }

  /** Refuses a call that {@link #prepare} would refuse. */
  default void check(Call call) throws Refusal {
    prepare(call, Traceparent.STAND_IN);
  }
}
