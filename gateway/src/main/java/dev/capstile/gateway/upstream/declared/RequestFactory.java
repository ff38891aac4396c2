package dev.capstile.gateway.upstream.declared;

import dev.capstile.call.Call;
import dev.capstile.gateway.upstream.template.TemplateSlot;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.call.Traceparent;
import dev.capstile.internal.mapping.SentArguments;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns calls of one tool into what is sent to it. */
@FunctionalInterface
public interface RequestFactory {

  /** Makes a call ready to send. Has no effect, so it also serves to check a call. */
  PreparedRequest prepare(Call call, Traceparent span) throws Refusal;

  /** Which arguments are part of what is sent. */
  default SentArguments sent() {
    return SentArguments.ALL;
  }

  /** Those of the arguments that become parameters of the request under the caller's own names. */
  default Map<String, @Nullable Object> forwarded(Map<String, @Nullable Object> args) {
    return Map.of();
  }

  /** The placeholders whose values become text. */
  default Stream<TemplateSlot> textSlots() {
    return Stream.empty();
  }

  /** The placeholders whose values keep their JSON type. */
  default Stream<TemplateSlot> valueSlots() {
    return Stream.empty();
  }

  /** Refuses a call that {@link #prepare} would refuse. */
  default void check(Call call) throws Refusal {
    prepare(call, Traceparent.STAND_IN);
  }
}
