package dev.capstile.internal.adapter;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.call.Outcome;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.config.ToolAnnotations;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolInvocation;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.internal.tool.ToolRunner;
import dev.capstile.internal.tool.ToolSource;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A framework's tool as the gate knows it. It only translates; the harness decides. Immutable. */
public final class FrameworkTool {
  /** Runs the framework's own tool for one call. */
  @FunctionalInterface
  public interface Work {
    /** The call has passed the gate, and its arguments are as they were checked. */
    ToolReply run(Call checked) throws Exception;
  }

  private final FrameworkTools gate;
  private final ToolAnnotations declared;
  private final String name;
  private final Map<String, @Nullable Object> schema;
  private final Map<String, Type> parameters;

  FrameworkTool(
      FrameworkTools gate,
      ToolAnnotations declared,
      Map<String, @Nullable Object> schema,
      Map<String, Type> parameters) {
    this.gate = gate;
    this.declared = declared;
    this.name = declared.name();
    this.schema = schema;
    this.parameters = parameters;
  }

  /** Whether the caller could use this tool with some arguments. */
  public boolean usableBy(CallerBase caller) {
    return gate.couldUse(caller.identity, declared);
  }

  /**
   * Takes a model's call through the pipeline, on this thread.
   *
   * @param binding null if the request has no caller, which blocks the call
   * @param arguments as the model spelt them
   */
  public Outcome run(
      @Nullable BoundCaller binding,
      @Nullable String arguments,
      @Nullable String toolCallId,
      Work work) {
    if (binding == null) {
      return gate.refuseWithoutCaller(name);
    }
    try {
      Call call = ModelText.call(name, arguments).with(Field.TOOL_CALL_ID, toolCallId);
      return gate.door()
          .runForModel(
              withThisTool(
                  Request.of(Door.JAVA, binding.caller().identity, binding.contract().apply(call)),
                  work));
    } catch (Refusal unreadable) {
      return gate.refuse(binding.caller().identity, name, unreadable);
    }
  }

  /** Runs a call that {@link JavaDoor#approved} gave. */
  public Outcome carryOut(Request approved, Work work) {
    return gate.door().carryOut(withThisTool(approved, work));
  }

  private Request withThisTool(Request request, Work work) {
    return request.withTools(
        configured -> {
          Mapping mapping = ProgramTools.mappingsOf(configured).of(declared);
          return ToolSource.of(
              List.of(
                  new GatedTool(
                      name, name, Map.of("inputSchema", schema), mapping, false, runner(work))));
        });
  }

  private ToolRunner runner(Work work) {
    return new ToolRunner() {
      @Override
      public void check(Call call, Map<String, @Nullable Object> resolved) throws Refusal {
        SchemaTypes.check(call.args(), schema);
        ParameterTypes.check(call.args(), parameters);
      }

      @Override
      public ToolReply run(ToolInvocation invocation) throws Exception {
        return work.run(invocation.call());
      }

      @Override
      public boolean hadNoEffect(Exception thrown) {
        return gate.hadNoEffect(thrown);
      }
    };
  }
}
