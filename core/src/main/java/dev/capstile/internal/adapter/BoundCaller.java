package dev.capstile.internal.adapter;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Call;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The caller of one request to a model, as it travels in the framework's context. It is a Java
 * object, which nothing that a model says can become.
 *
 * @param contract sets further fields on each call
 */
public record BoundCaller(CallerBase caller, UnaryOperator<Call> contract) {
  /** Its name in a framework's context. */
  public static final String KEY = "dev.capstile/caller";

  public BoundCaller {
    requireNonNull(caller, "caller");
    requireNonNull(contract, "contract");
  }

  /** The binding in a framework's context, or null if there is none. */
  public static @Nullable BoundCaller in(Map<String, ?> context) {
    return context.get(KEY) instanceof BoundCaller binding ? binding : null;
  }

  /** A framework's context that holds this alone. */
  public Map<String, Object> toContext() {
    return Map.of(KEY, this);
  }
}
