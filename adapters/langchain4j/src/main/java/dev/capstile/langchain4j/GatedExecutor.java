package dev.capstile.langchain4j;

import static java.util.Objects.requireNonNull;

import dev.capstile.NoEffectException;
import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.call.Outcome;
import dev.capstile.internal.adapter.CallerBase;
import dev.capstile.internal.adapter.FrameworkTool;
import dev.capstile.internal.adapter.FrameworkTools;
import dev.capstile.internal.adapter.ModelText;
import dev.capstile.internal.annotation.MethodAnnotations;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.internal.tool.RejectionCodes;
import dev.capstile.internal.tool.ToolReply;
import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.exception.ToolArgumentsException;
import dev.langchain4j.exception.ToolExecutionException;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.AiServiceTool;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import java.lang.reflect.Parameter;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;

/** A tool that looks the same to the model, and runs only through the harness. */
final class GatedExecutor implements ToolExecutor {
  private final AiServiceTool original;
  private final FrameworkTool tool;

  GatedExecutor(FrameworkTools tools, AiServiceTool original) {
    Object schema = Json.at(Json.parse(original.toolSpecification().toJson()), "parameters");
    this.original = original;
    this.tool =
        tools.tool(
            original.name(),
            schema == null ? Map.of("type", "object") : Json.asObject(schema),
            original.toolExecutor() instanceof DefaultToolExecutor executor
                ? MethodAnnotations.describe(
                    executor.originalMethod(),
                    InheritedAnnotations::find,
                    GatedExecutor::nameOf,
                    LateResults::isNotAwaited)
                : null);
  }

  private static String nameOf(Parameter parameter) {
    P declared = parameter.getAnnotation(P.class);
    return declared == null || declared.name().isBlank() ? parameter.getName() : declared.name();
  }

  boolean usableBy(CallerBase caller) {
    return tool.usableBy(caller);
  }

  String name() {
    return original.name();
  }

  AiServiceTool asTool() {
    return original.toBuilder().toolExecutor(this).build();
  }

  /** A memory id names no caller, so this is always blocked. */
  @Override
  public String execute(ToolExecutionRequest request, Object memoryId) {
    return executeWithContext(request, InvocationContext.builder().build()).resultText();
  }

  @Override
  public ToolExecutionResult executeWithContext(
      ToolExecutionRequest request, InvocationContext context) {
    var own = new AtomicReference<ToolExecutionResult>();
    Outcome outcome =
        tool.run(
            InvocationContexts.binding(context),
            request.arguments(),
            request.id(),
            work(request, context, own));
    if (outcome instanceof Outcome.Success success) {
      ToolExecutionResult result = requireNonNull(own.get());
      String text = textOf(result);
      String released = ModelText.released(text, success);
      return released.equals(text)
          ? result
          : ToolExecutionResult.builder().resultText(released).build();
    }
    boolean happened = outcome instanceof Outcome.Replayed replayed && !replayed.failed();
    return ToolExecutionResult.builder()
        .isError(!happened)
        .resultText(ModelText.answer(outcome))
        .build();
  }

  /** The harness waits for the disk, which the thread of a non-blocking service must not. */
  @Override
  public CompletableFuture<ToolExecutionResult> executeAsync(
      ToolExecutionRequest request, InvocationContext context) {
    return CompletableFuture.supplyAsync(
        () -> executeWithContext(request, context), Thread::startVirtualThread);
  }

  Outcome carryOut(Request approved, InvocationContext context) {
    var request =
        ToolExecutionRequest.builder()
            .id(approved.call().get(Field.TOOL_CALL_ID))
            .name(name())
            .build();
    return tool.carryOut(approved, work(request, context, new AtomicReference<>()));
  }

  private FrameworkTool.Work work(
      ToolExecutionRequest request,
      InvocationContext context,
      AtomicReference<ToolExecutionResult> own) {
    return checked -> {
      try {
        ToolExecutionResult result = invoke(request, checked, context);
        own.set(result);
        return reply(result);
      } catch (ToolArgumentsException e) {
        return unfitArguments(e);
      } catch (NoEffectException e) {
        return new ToolReply.NotReached(requireNonNull(e.getMessage()));
      } catch (ToolExecutionException e) {
        if (e.getCause() instanceof NoEffectException cause) {
          return new ToolReply.NotReached(requireNonNull(cause.getMessage()));
        }
        return LangChain4jMcpFailures.rejection(original, e).orElseThrow(() -> unwrapped(e));
      }
    };
  }

  private ToolExecutionResult invoke(
      ToolExecutionRequest request, Call checked, InvocationContext context) {
    return original
        .toolExecutor()
        .executeWithContext(
            request.toBuilder().arguments(Json.write(checked.args())).build(),
            InvocationContexts.with(context, checked));
  }

  /** With an error code it is an MCP server's answer, which may be about the tool's result. */
  private ToolReply unfitArguments(ToolArgumentsException e) {
    Integer code = e.errorCode();
    if (code != null && RejectionCodes.blamesResult(code, String.valueOf(e.getMessage()))) {
      throw e;
    }
    return new ToolReply.NotReached(
        "the arguments do not fit the parameters of " + original.name());
  }

  private static Exception unwrapped(ToolExecutionException wrapper) {
    return wrapper.getCause() instanceof Exception thrown ? thrown : wrapper;
  }

  private static String textOf(ToolExecutionResult result) {
    return result.resultContents().stream()
        .map(part -> part instanceof TextContent words ? words.text() : "[" + part.type() + "]")
        .collect(Collectors.joining("\n"));
  }

  private ToolReply reply(ToolExecutionResult result) {
    String text = textOf(result);
    if (LangChain4jMcpFailures.isTimeout(original.toolExecutor(), text)) {
      return new ToolReply.Lost(original.name() + " timed out", null);
    }
    if (!result.isError()) {
      return new ToolReply.Done(ModelText.result(text));
    }
    // A DefaultToolExecutor that the application made reports an exception as an error result.
    return WrappedExecutors.of(original.toolExecutor())
            .anyMatch(DefaultToolExecutor.class::isInstance)
        ? new ToolReply.Lost(original.name() + " threw an exception", null)
        : new ToolReply.Failed(original.name() + " reported a failure", ModelText.result(text));
  }
}
