package dev.capstile.gateway.mcp;

import dev.capstile.gateway.contract.JsonTrees;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a client must have declared before it is asked something. */
public final class ClientCapabilities {
  /** The capabilities whose requests the gateway passes on. It polices no extension. */
  public static final List<String> ASKABLE = List.of("elicitation", "sampling", "roots");

  private ClientCapabilities() {}

  /**
   * The capability that a request for elicitation, sampling or roots takes, if it is not among
   * those declared.
   */
  public static Optional<ObjectNode> lacking(JsonNode declared, String method, JsonNode params) {
    String name = method.substring(0, method.indexOf('/'));
    String part =
        switch (method) {
          case Mcp.ELICIT -> params.path("mode").stringValue("form");
          case Mcp.SAMPLE -> params.has("tools") || params.has("toolChoice") ? "tools" : "";
          default -> "";
        };
    JsonNode held = declared.path(name);
    // Before there were modes, an empty object declared forms.
    boolean implied = part.isEmpty() || (part.equals("form") && !held.has("url"));
    if (held.isObject() && (implied || held.has(part))) {
      return Optional.empty();
    }
    ObjectNode required = JsonTrees.object();
    ObjectNode parts = required.putObject(name);
    if (!part.isEmpty()) {
      parts.putObject(part);
    }
    return Optional.of(required);
  }
}
