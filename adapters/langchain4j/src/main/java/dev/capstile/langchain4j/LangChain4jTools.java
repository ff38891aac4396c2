package dev.capstile.langchain4j;

import dev.capstile.Caller;
import dev.capstile.Harness;
import dev.capstile.Reads;
import dev.capstile.Writes;
import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import dev.capstile.internal.adapter.BoundCaller;
import dev.capstile.internal.adapter.FrameworkTools;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.service.memory.ChatMemoryService;
import dev.langchain4j.service.tool.ToolProvider;
import dev.langchain4j.service.tool.ToolProviderRequest;
import dev.langchain4j.service.tool.ToolProviderResult;
import dev.langchain4j.service.tool.ToolService;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * LangChain4j tools behind a {@link Harness}. Safe for concurrent use.
 *
 * <p>Each request names its caller with {@link #context}; without one, every call is blocked. The
 * model gets a tool's own result if the call succeeds, and otherwise the gate's answer as JSON.
 */
public final class LangChain4jTools implements ToolProvider {
  private final FrameworkTools gate;
  private final List<ToolProvider> providers = new ArrayList<>();
  private final List<GatedExecutor> methods = new ArrayList<>();

  private LangChain4jTools(FrameworkTools gate, Object... tools) {
    this.gate = gate;
    for (Object tool : tools) {
      if (tool instanceof ToolProvider provider) {
        providers.add(provider);
      } else {
        ToolService.findTools(tool).forEach(method -> methods.add(new GatedExecutor(gate, method)));
      }
    }
    gate.checkPolicy();
  }

  /**
   * Puts tools behind the gate. Give the AI service the result as its tool provider, in place of
   * the tools.
   *
   * @param tools objects with {@code @Tool} methods, whose {@link Reads} and {@link Writes} count;
   *     and {@link ToolProvider}s, which are asked at each request
   * @throws IllegalArgumentException if an annotation is malformed, a need names an argument that
   *     its method lacks, a write returns a future or a publisher that LangChain4j does not await,
   *     or a deny or ask cannot match its tool
   */
  public static LangChain4jTools gate(Harness harness, Object... tools) {
    return new LangChain4jTools(FrameworkTools.of(harness), tools);
  }

  /**
   * The invocation parameters that make the calls of a request this caller's. Add your own to them.
   */
  public static InvocationParameters context(Caller caller) {
    return context(caller, UnaryOperator.identity());
  }

  /**
   * As {@link #context(Caller)}, with each call passed through {@code contract} before the gate
   * sees it: to make it a dry run, or to set its key or other fields. It sees every call of the
   * request, so derive a key from the call.
   */
  public static InvocationParameters context(Caller caller, UnaryOperator<Call> contract) {
    return InvocationParameters.from(new BoundCaller(caller, contract).toContext());
  }

  /**
   * For a tool that takes an {@link InvocationContext}: the whole contract of its call.
   *
   * @throws IllegalStateException if the tool was not called through the gate
   */
  public static Call call(InvocationContext context) {
    return InvocationContexts.call(context);
  }

  /**
   * The tools that the request's caller could use. A request with no caller gets them all, so that
   * the mistake shows as blocked calls and not as a model that seems to ignore its tools.
   */
  @Override
  public ToolProviderResult provideTools(ToolProviderRequest request) {
    BoundCaller binding = InvocationContexts.binding(request.invocationContext());
    return new ToolProviderResult(
        executors(request)
            .filter(tool -> binding == null || tool.usableBy(binding.caller()))
            .map(GatedExecutor::asTool)
            .toList());
  }

  /**
   * As {@link Harness#carryOut}, for these tools and the harness's own.
   *
   * @param parameters what the tool and its provider expect; the ledger keeps none of them
   */
  public Optional<Outcome> carryOut(String approvalId, InvocationParameters parameters) {
    InvocationContext context =
        InvocationContext.builder()
            .chatMemoryId(ChatMemoryService.DEFAULT)
            .invocationParameters(parameters)
            .build();
    // A provider must be given a message, and there is none but the approval.
    var request =
        ToolProviderRequest.builder()
            .invocationContext(context)
            .userMessage(UserMessage.from(approvalId))
            .build();
    return gate.door()
        .approved(approvalId)
        .map(
            approved ->
                executors(request)
                    .filter(tool -> tool.name().equals(approved.call().toolName()))
                    .findFirst()
                    .map(tool -> tool.carryOut(approved, context))
                    .orElseGet(() -> gate.door().carryOut(approved)));
  }

  private Stream<GatedExecutor> executors(ToolProviderRequest request) {
    return Stream.concat(
        methods.stream(),
        providers.stream()
            .flatMap(provider -> Stream.ofNullable(provider.provideTools(request)))
            .flatMap(result -> result.aiServiceTools().stream())
            .map(tool -> new GatedExecutor(gate, tool)));
  }

  @Override
  public boolean isDynamic() {
    return providers.stream().anyMatch(ToolProvider::isDynamic);
  }
}
