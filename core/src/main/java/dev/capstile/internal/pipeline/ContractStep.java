package dev.capstile.internal.pipeline;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Ids;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.call.TurnState;
import dev.capstile.internal.mapping.Effect;
import dev.capstile.internal.mapping.ResolvedNeeds;
import dev.capstile.internal.rules.AgentSpec;
import dev.capstile.internal.text.FieldText;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolSource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The step that completes and checks a call's fields, finds its tool, and works out its needs. */
public final class ContractStep {
  private static final String DEFAULT_WORKSPACE = "default";

  private ContractStep() {}

  static ValidatedCall check(ReceivedCall arrived, AgentSpec agent) throws CallStopped {
    ReceivedCall received = arrived.with(filledIn(arrived, agent));
    Call call = received.call();
    GatedTool tool = null;
    Effect effect = null;
    try {
      for (var field : call.fields().entrySet()) {
        Refusal.unlessValid(field.getKey(), field.getValue());
      }
      tool = findTool(received);
      tool.runner().requireAccepted();
      received = received.withArguments(tool.meantArguments(call.args()));
      call = received.call();
      effect = tool.mapping().effect();
      requireFields(received, effect);
      ResolvedNeeds resolved =
          tool.mapping()
              .resolve(
                  call,
                  received.identity().bindings().folder(),
                  tool.inputSchema(),
                  received.config().ownFiles());
      if (resolved.effect() != effect) {
        effect = resolved.effect();
        requireFields(received, effect);
      }
      tool.runner().check(call, resolved.args());
      return new ValidatedCall(received, tool, resolved);
    } catch (Refusal refusal) {
      throw new CallStopped(CallState.of(received, tool, effect), refusal);
    } catch (ToolSource.Unreachable down) {
      throw new CallStopped(CallState.of(received), down.toOutcome(received.id()));
    }
  }

  /**
   * Fills absent fields from the door's hints and then, where the door allows it, with defaults.
   */
  private static Call filledIn(ReceivedCall received, AgentSpec agent) {
    Call call = received.call();
    for (var hint : received.request().hints().entrySet()) {
      call = fill(call, hint.getKey(), hint::getValue);
    }
    if (!received.request().door().fillsInFields()) {
      return call;
    }
    call = fill(call, Field.SESSION_ID, () -> Ids.next("session"));
    call = fill(call, Field.RUN_ID, () -> Ids.next("run"));
    call = fill(call, Field.TOOL_CALL_ID, received::id);
    call = fill(call, Field.TRACE_ID, Ids::trace);
    TurnState turn = received.identity().turn();
    if (turn != null || !agent.strictContract()) {
      call = fill(call, Field.IDEMPOTENCY_KEY, received::id);
    }
    if (!agent.strictContract()) {
      // Behind a token, the gateway's own user has nothing to do with the call.
      boolean local = received.identity().credential() == null || turn != null;
      call = fill(call, Field.ACTOR_ID, () -> local ? System.getProperty("user.name") : agent.id());
      call = fill(call, Field.WORKSPACE_ID, () -> DEFAULT_WORKSPACE);
    }
    return call;
  }

  private static Call fill(Call call, Field field, Supplier<@Nullable String> value) {
    return call.get(field) == null ? call.with(field, value.get()) : call;
  }

  private static GatedTool findTool(ReceivedCall received) throws Refusal, ToolSource.Unreachable {
    String name = received.call().toolName();
    return received
        .request()
        .tools()
        .apply(received.config().tools())
        .find(name)
        .orElseThrow(
            () -> new Refusal(Reason.UNKNOWN_TOOL, "no tool is named " + FieldText.clip(name)));
  }

  /**
   * Checks a request to write that does not say what it would change, so that no rule can judge it.
   * A person may, unless the caller could write nothing at present.
   */
  public static void checkUnspecifiedWrite(Identity caller) throws Refusal {
    TurnState turn = caller.turn();
    if (turn == null || !turn.open() || turn.dryRun()) {
      throw new Refusal(
          Reason.INVALID_ARGUMENTS,
          "the request does not say what it would change, and no turn is open that may write");
    }
  }

  private static void requireFields(ReceivedCall received, Effect effect) throws Refusal {
    if (effect == Effect.READ) {
      return;
    }
    Call call = received.call();
    TurnState turn = received.identity().turn();
    if (turn != null && !turn.open()) {
      throw new Refusal(
          Reason.MISSING_FIELDS,
          call.toolName() + " is a write, and its session has no open prompt turn to be its run",
          List.of(Field.RUN_ID.jsonName()));
    }
    List<String> missing = new ArrayList<>();
    for (Field field : Field.values()) {
      boolean optional =
          field == Field.DOCUMENT_ID || (field == Field.IDEMPOTENCY_KEY && call.dryRun());
      if (!optional && call.get(field) == null) {
        missing.add(field.jsonName());
      }
    }
    if (!missing.isEmpty()) {
      throw new Refusal(
          Reason.MISSING_FIELDS,
          call.toolName() + " is a write, and the call lacks " + String.join(", ", missing),
          missing);
    }
  }
}
