package dev.capstile.springai;

import static java.util.Objects.requireNonNull;

import dev.capstile.Caller;
import dev.capstile.Harness;
import dev.capstile.Reads;
import dev.capstile.Writes;
import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import dev.capstile.internal.adapter.BoundCaller;
import dev.capstile.internal.adapter.FrameworkTools;
import dev.capstile.internal.adapter.JavaDoor;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.ToolCallbackProvider;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.support.ToolUtils;
import org.springframework.aop.support.AopUtils;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Spring AI tools behind a {@link Harness}. Safe for concurrent use.
 *
 * <p>Each request names its caller with {@link #context}; without one, every call is blocked. The
 * model gets a tool's own result if the call succeeds, and otherwise the gate's answer as JSON.
 */
public final class SpringAiTools implements ToolCallbackProvider {
  private final JavaDoor door;
  private final List<Supplier<List<GatedCallback>>> sources;

  private SpringAiTools(JavaDoor door, List<Supplier<List<GatedCallback>>> sources) {
    this.door = door;
    this.sources = sources;
  }

  /**
   * Puts tools behind the gate. Give the chat client the result, in place of the tools.
   *
   * @param tools objects with {@code @Tool} methods, whose {@link Reads} and {@link Writes} count;
   *     {@link ToolCallback}s; and {@link ToolCallbackProvider}s, which are asked at each request
   * @throws IllegalArgumentException if an object has no tool, an annotation is malformed, a need
   *     names an argument that its method lacks, a write returns a future or a publisher, or a deny
   *     or ask cannot match its tool
   */
  public static SpringAiTools gate(Harness harness, Object... tools) {
    var gate = FrameworkTools.of(harness);
    var sources = Stream.of(tools).map(tool -> source(gate, tool)).toList();
    gate.checkPolicy();
    return new SpringAiTools(gate.door(), sources);
  }

  /** The tool context that makes the calls of a request this caller's. */
  public static Map<String, Object> context(Caller caller) {
    return context(caller, UnaryOperator.identity());
  }

  /**
   * As {@link #context(Caller)}, with each call passed through {@code contract} before the gate
   * sees it: to make it a dry run, or to set its key or other fields. It sees every call of the
   * request, so derive a key from the call.
   */
  public static Map<String, Object> context(Caller caller, UnaryOperator<Call> contract) {
    return new BoundCaller(caller, contract).toContext();
  }

  /**
   * For a tool that takes a {@link ToolContext}: the whole contract of its call.
   *
   * @throws IllegalStateException if the tool was not called through the gate
   */
  public static Call call(ToolContext context) {
    if (context.getContext().get(ToolContextFields.KEY) instanceof ToolContextFields contract) {
      return contract.call;
    }
    throw new IllegalStateException("this tool was not called through SpringAiTools.gate");
  }

  /**
   * Only the tools that this caller could use, to show to the model. The request still names its
   * caller with {@link #context}.
   */
  public ToolCallbackProvider usableBy(Caller caller) {
    requireNonNull(caller, "caller");
    return () -> callbacks().filter(tool -> tool.usableBy(caller)).toArray(ToolCallback[]::new);
  }

  /**
   * As {@link Harness#carryOut}, for these tools and the harness's own.
   *
   * @param toolContext what the tool expects in its {@link ToolContext}; the ledger keeps none of
   *     it
   */
  public Optional<Outcome> carryOut(String approvalId, Map<String, Object> toolContext) {
    return door.approved(approvalId)
        .map(
            approved ->
                callbacks()
                    .filter(it -> it.getToolDefinition().name().equals(approved.call().toolName()))
                    .findFirst()
                    .map(tool -> tool.carryOut(approved, toolContext))
                    .orElseGet(() -> door.carryOut(approved)));
  }

  /** Every tool, whoever calls. */
  @Override
  public ToolCallback[] getToolCallbacks() {
    return callbacks().toArray(ToolCallback[]::new);
  }

  private Stream<GatedCallback> callbacks() {
    return sources.stream().flatMap(source -> source.get().stream());
  }

  private static Supplier<List<GatedCallback>> source(FrameworkTools gate, Object tool) {
    if (tool instanceof ToolCallbackProvider provider) {
      return () ->
          Stream.of(provider.getToolCallbacks())
              .map(it -> new GatedCallback(gate, it, null))
              .toList();
    }
    List<GatedCallback> fixed =
        tool instanceof ToolCallback callback
            ? List.of(new GatedCallback(gate, callback, null))
            : methodsOf(gate, tool);
    return () -> fixed;
  }

  /** A callback does not show its method, so that is found again by the tool's name. */
  private static List<GatedCallback> methodsOf(FrameworkTools gate, Object bean) {
    Map<String, Method> methods = new HashMap<>();
    for (Method method : ReflectionUtils.getDeclaredMethods(AopUtils.getTargetClass(bean))) {
      if (!method.isBridge() && AnnotationUtils.findAnnotation(method, Tool.class) != null) {
        methods.put(ToolUtils.getToolName(method), method);
      }
    }
    return Stream.of(ToolCallbacks.from(bean))
        .map(it -> new GatedCallback(gate, it, methods.get(it.getToolDefinition().name())))
        .toList();
  }
}
