package dev.capstile.gateway.door.acp;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.rpc.RpcResponse;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The choices of a permission request. They are told by kind, as their ids and order vary. */
record PermissionOptions(JsonNode request) {
  private static final String ALLOW_ONCE = "allow_once";
  private static final String REJECT_ONCE = "reject_once";

  static ArrayNode onceOnly() {
    ArrayNode options = JsonTrees.object().arrayNode();
    options.addObject().put("optionId", "allow").put("name", "Allow once").put("kind", ALLOW_ONCE);
    options.addObject().put("optionId", "reject").put("name", "Reject").put("kind", REJECT_ONCE);
    return options;
  }

  static RpcResponse cancelled() {
    ObjectNode answer = JsonTrees.object();
    answer.putObject("outcome").put("outcome", "cancelled");
    return new RpcResponse.Value(answer);
  }

  /** Empty if the request cannot be allowed just this once. */
  Optional<RpcResponse> allow() {
    return select(ALLOW_ONCE);
  }

  RpcResponse reject() {
    return select(REJECT_ONCE).orElseGet(PermissionOptions::cancelled);
  }

  /** Whether the person's answer is one of the choices that allow. */
  boolean allows(JsonNode answer) {
    JsonNode outcome = answer.path("outcome");
    return outcome.path("outcome").stringValue("").equals("selected")
        && all()
            .filter(option -> option.path("optionId").equals(outcome.path("optionId")))
            .map(option -> kind(option).startsWith("allow_"))
            .reduce(Boolean::logicalAnd)
            .orElse(false);
  }

  /** The request as the person gets it. After "always" the agent would stop asking the policy. */
  JsonNode forThePerson() {
    if (allow().isEmpty()) {
      return request;
    }
    ObjectNode copy = (ObjectNode) request.deepCopy();
    copy.putArray("options")
        .addAll(all().filter(option -> !kind(option).equals("allow_always")).toList());
    return copy;
  }

  private Optional<RpcResponse> select(String kind) {
    return all()
        .filter(option -> kind(option).equals(kind))
        .findFirst()
        .map(
            option -> {
              ObjectNode answer = JsonTrees.object();
              answer
                  .putObject("outcome")
                  .put("outcome", "selected")
                  .set("optionId", option.path("optionId"));
              return new RpcResponse.Value(answer);
            });
  }

  private Stream<JsonNode> all() {
    return request.path("options").valueStream();
  }

  private static String kind(JsonNode option) {
    return option.path("kind").stringValue("");
  }
}
