package dev.capstile.springai;

import static java.util.Objects.requireNonNull;

import dev.capstile.Caller;
import dev.capstile.NoEffectException;
import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import dev.capstile.internal.adapter.BoundCaller;
import dev.capstile.internal.adapter.FrameworkTool;
import dev.capstile.internal.adapter.FrameworkTools;
import dev.capstile.internal.adapter.ModelText;
import dev.capstile.internal.annotation.MethodAnnotations;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.internal.tool.ToolReply;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.execution.ToolExecutionException;
import org.springframework.ai.tool.metadata.ToolMetadata;
import org.springframework.ai.tool.method.MethodToolCallback;
import org.springframework.core.ReactiveAdapterRegistry;
import org.springframework.core.annotation.AnnotationUtils;

/** A tool that looks the same to the model, and runs only through the harness. */
final class GatedCallback implements ToolCallback {
  private final ToolCallback callback;
  private final FrameworkTool tool;

  GatedCallback(FrameworkTools tools, ToolCallback callback, @Nullable Method method) {
    ToolDefinition definition = callback.getToolDefinition();
    this.callback = callback;
    this.tool =
        tools.tool(
            definition.name(),
            Json.asObject(Json.parse(definition.inputSchema())),
            method == null
                ? null
                : MethodAnnotations.describe(
                    method,
                    AnnotationUtils::findAnnotation,
                    Parameter::getName,
                    GatedCallback::isNotAwaited));
  }

  /** Spring waits for no future or publisher. */
  private static boolean isNotAwaited(Class<?> result) {
    return Future.class.isAssignableFrom(result)
        || ReactiveAdapterRegistry.getSharedInstance().getAdapter(result) != null;
  }

  boolean usableBy(Caller caller) {
    return tool.usableBy(caller);
  }

  @Override
  public ToolDefinition getToolDefinition() {
    return callback.getToolDefinition();
  }

  @Override
  public ToolMetadata getToolMetadata() {
    return callback.getToolMetadata();
  }

  @Override
  public String call(String arguments) {
    return call(arguments, null);
  }

  @Override
  public String call(String arguments, @Nullable ToolContext toolContext) {
    Map<String, Object> context = toolContext == null ? Map.of() : toolContext.getContext();
    var own = new AtomicReference<String>();
    // Spring does not tell a callback the model's id for the call.
    Outcome outcome = tool.run(BoundCaller.in(context), arguments, null, work(context, own));
    return outcome instanceof Outcome.Success success
        ? ModelText.released(requireNonNull(own.get()), success)
        : ModelText.answer(outcome);
  }

  Outcome carryOut(Request approved, Map<String, Object> context) {
    return tool.carryOut(approved, work(context, new AtomicReference<>()));
  }

  private FrameworkTool.Work work(Map<String, Object> context, AtomicReference<String> own) {
    return checked -> {
      try {
        String text = invoke(checked, context);
        own.set(text);
        return new ToolReply.Done(ModelText.result(text));
      } catch (RuntimeException e) {
        if (failedToBind(e)) {
          return new ToolReply.NotReached(
              "the arguments do not fit the parameters of " + getToolDefinition().name());
        }
        Exception thrown = unwrapped(e);
        if (thrown instanceof NoEffectException) {
          return new ToolReply.NotReached(requireNonNull(thrown.getMessage()));
        }
        return SpringMcpFailures.rejection(callback, thrown).orElseThrow(() -> thrown);
      }
    };
  }

  private String invoke(Call checked, Map<String, Object> context) {
    Map<String, Object> forTool = new HashMap<>(context);
    forTool.remove(BoundCaller.KEY); // An MCP client would send it to its server.
    forTool.put(ToolContextFields.KEY, new ToolContextFields(checked));
    return callback.call(Json.write(checked.args()), new ToolContext(forTool));
  }

  /**
   * Whether Spring could not convert an argument, so that the method never began. It wraps that in
   * the same exception as what the method throws; only the place where it did so differs.
   */
  private boolean failedToBind(RuntimeException e) {
    return callback instanceof MethodToolCallback
        && e instanceof ToolExecutionException
        && Stream.of(e.getStackTrace())
            .limit(1)
            .anyMatch(
                frame ->
                    frame.getClassName().equals(MethodToolCallback.class.getName())
                        && frame.getMethodName().equals("buildTypedArgument"));
  }

  private static Exception unwrapped(RuntimeException e) {
    return e instanceof ToolExecutionException && e.getCause() instanceof Exception thrown
        ? thrown
        : e;
  }
}
