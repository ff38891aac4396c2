package dev.capstile.gateway.door.acp;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.gateway.contract.CallJson;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.internal.call.Credential;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Ids;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.call.Traceparent;
import dev.capstile.internal.call.TurnState;
import dev.capstile.internal.pipeline.IdentityStep;
import dev.capstile.internal.rules.run.ActiveRun;
import dev.capstile.internal.rules.run.RunSpec;
import dev.capstile.service.gate.Gate;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Makes the identities under which the agent of one session calls. */
record SessionIdentities(Gate gate, LaunchFlags flags, Credential credential, Path folder) {
  /** The fields that a prompt may set. The others belong to a single call. */
  private static final List<Field> TURN_FIELDS =
      List.of(
          Field.ACTOR_ID,
          Field.WORKSPACE_ID,
          Field.DOCUMENT_ID,
          Field.SESSION_ID,
          Field.RUN_ID,
          Field.TRACE_ID);

  /** The run ends with the turn; the gate cuts this to the longest that a run may last. */
  private static final Duration WHOLE_TURN = Duration.ofDays(365);

  /** Between turns, with nothing of any prompt. */
  Identity idle(@Nullable String sessionId) {
    RunSpec task = flags.task();
    Identity caller =
        in(new TurnState(folder, false, flags.dryRun(), null, sessionId), flags.identity().bound())
            .bind(Field.SESSION_ID, sessionId);
    return task == null
        ? caller
        : caller.within(new ActiveRun(Ids.next("run"), task, Instant.MAX, null));
  }

  /** For the turn that a prompt opens. */
  Identity turn(JsonNode prompt, @Nullable String sessionId) throws Refusal {
    JsonNode meta = prompt.path("_meta");
    Call claims = CallJson.read(Acp.PROMPT, MissingNode.getInstance(), meta.path(Mcp.CALL_KEY));
    Map<Field, String> fields = new EnumMap<>(Field.class);
    for (Field field : TURN_FIELDS) {
      String value = claims.get(field);
      if (value != null) {
        Refusal.unlessValid(field, value);
        fields.put(field, value);
      }
    }
    IdentityStep.requireAgreement(flags.identity(), fields);
    IdentityStep.requireAgreement(
        "dryRun",
        flags.dryRun() ? "true" : null,
        String.valueOf(meta.path(Mcp.CALL_KEY).path("dryRun").booleanValue(true)));
    fields.putAll(flags.identity().bound());
    fields.putIfAbsent(Field.SESSION_ID, Acp.sessionId(prompt));
    var parent = Traceparent.parse(meta.path(Traceparent.KEY).stringValue(""));
    fields.putIfAbsent(Field.TRACE_ID, parent.map(Traceparent::traceId).orElseGet(Ids::trace));
    var turn =
        new TurnState(
            folder, true, flags.dryRun() || claims.dryRun(), parent.orElse(null), sessionId);
    RunSpec task = flags.task();
    ActiveRun run =
        task == null ? null : gate.startRun(in(turn, fields), task, WHOLE_TURN, (_, _) -> {}).run();
    fields.putIfAbsent(Field.RUN_ID, run == null ? Ids.next("run") : run.id());
    return new Identity(
        flags.identity().agentId(), fields, credential, run, turn, flags.identity().groups());
  }

  private Identity in(TurnState turn, Map<Field, String> fields) {
    return new Identity(
        flags.identity().agentId(), fields, credential, null, turn, flags.identity().groups());
  }
}
