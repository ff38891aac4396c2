package dev.capstile.langchain4j;

import dev.capstile.call.Call;
import dev.capstile.internal.adapter.BoundCaller;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.invocation.LangChain4jManaged;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where the caller and the contract travel in an invocation's context, any part of which may be
 * null.
 */
final class InvocationContexts {
  /** Not among the invocation's parameters, which its parallel calls share. */
  private record Checked(Call call) implements LangChain4jManaged {}

  private InvocationContexts() {}

  static @Nullable BoundCaller binding(@Nullable InvocationContext context) {
    return context == null || context.invocationParameters() == null
        ? null
        : BoundCaller.in(context.invocationParameters().asMap());
  }

  /** A context for one call, with its contract. */
  static InvocationContext with(InvocationContext context, Call call) {
    var managed = new HashMap<>(managed(context));
    managed.put(Checked.class, new Checked(call));
    return context.toBuilder().managedParameters(managed).build();
  }

  static Call call(InvocationContext context) {
    if (managed(context).get(Checked.class) instanceof Checked checked) {
      return checked.call();
    }
    throw new IllegalStateException("this tool was not called through LangChain4jTools.gate");
  }

  private static Map<Class<? extends LangChain4jManaged>, LangChain4jManaged> managed(
      InvocationContext context) {
    return context.managedParameters() == null ? Map.of() : context.managedParameters();
  }
}
