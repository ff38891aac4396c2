package dev.capstile.gateway.mcp;

import dev.capstile.gateway.contract.JsonTrees;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Whom servers are opened for.
 *
 * @param era the one to speak to a server that has both
 * @param questions the capabilities for elicitation and sampling, which a stateful server is told
 *     of once and for all
 */
public record ServerCaller(Era era, ObjectNode questions) {
  /** Clients that are not known yet, and so may be able to do anything. */
  public static ServerCaller anyone() {
    ObjectNode questions = JsonTrees.object().set("sampling", JsonTrees.object());
    questions.putObject("elicitation").set("form", JsonTrees.object()).putObject("url");
    return new ServerCaller(Era.STATELESS, questions);
  }

  /**
   * The only client, by its first request. What a stateless one declares counts for a stateful
   * server too: a question that is refused is safer than a confirmation that the server leaves out.
   */
  public static ServerCaller openingWith(String method, JsonNode params) {
    JsonNode declared =
        method.equals(Mcp.INITIALIZE)
            ? params.path("capabilities")
            : params.path("_meta").path(StatelessEra.CAPABILITIES_KEY);
    return new ServerCaller(
        Era.of(method, params),
        declared instanceof ObjectNode all
            ? all.deepCopy().retain("elicitation", "sampling")
            : anyone().questions());
  }
}
