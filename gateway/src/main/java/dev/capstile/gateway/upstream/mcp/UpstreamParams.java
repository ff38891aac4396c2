package dev.capstile.gateway.upstream.mcp;

import dev.capstile.call.Call;
import dev.capstile.gateway.contract.CallJson;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.mcp.CallingClient;
import dev.capstile.gateway.mcp.ClientCapabilities;
import dev.capstile.gateway.mcp.Era;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.mcp.StatelessEra;
import dev.capstile.internal.call.Traceparent;
import dev.capstile.internal.json.JsonBytes;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Builds the parameters of a request for a server: what the gate checked, and beside it what the
 * client sent.
 */
final class UpstreamParams {
  /** What the gate checks, keeps or does not serve. Some parsers ignore case, so this does too. */
  private static final Set<String> WITHHELD =
      ignoringCase(
          "name",
          "arguments",
          "uri",
          "ref",
          "argument",
          "context",
          "task",
          "_meta",
          StatelessEra.INPUT_RESPONSES,
          StatelessEra.REQUEST_STATE);

  private static final Pattern WITHHELD_META =
      Pattern.compile("(?iu)dev\\.capstile/.*|traceparent|.*/related-task");

  private UpstreamParams() {}

  /** {@code sent} is what the client sent for this round; a missing node if there is no client. */
  static ObjectNode of(
      UpstreamRequest forwarded, JsonNode sent, Era era, ServerRunSettings settings) {
    ObjectNode params =
        withContract(
            forwarded.params(), forwarded.invocation().call(), forwarded.invocation().span());
    ObjectNode meta = StatelessEra.meta(params);
    copy(sent, params, key -> !WITHHELD.contains(key));
    copy(sent.path("_meta"), meta, key -> !WITHHELD_META.matcher(key).matches());
    ObjectNode capabilities = settings.ownCapabilities();
    if (!era.asksInResults()) {
      return era.request(params, capabilities);
    }
    Optional<CallingClient> statelessClient = forwarded.client(Era.STATELESS);
    if (statelessClient.isPresent()) {
      copy(
          statelessClient.get().capabilities(), capabilities, ClientCapabilities.ASKABLE::contains);
      for (var response : sent.path(StatelessEra.INPUT_RESPONSES).properties()) {
        JsonNode given = response.getValue();
        boolean roots = given.propertyNames().stream().anyMatch("roots"::equalsIgnoreCase);
        respond(params, response.getKey(), roots ? settings.rootsAnswer() : given);
      }
    } else if (forwarded.client().isPresent()) {
      meta.put(StatelessEra.LOG_LEVEL_KEY, "debug"); // The door applies the session's level.
    }
    return era.request(params, capabilities);
  }

  /** A copy of the checked members, with the call's contract. */
  static ObjectNode withContract(ObjectNode checked, Call call, Traceparent span) {
    ObjectNode params = JsonTrees.object().setAll(checked);
    ObjectNode meta = params.putObject("_meta").set(Mcp.CALL_KEY, CallJson.fields(call));
    meta.put(Traceparent.KEY, span.text());
    return params;
  }

  /** Adds the answer to one of a stateless server's requests for input. */
  static void respond(ObjectNode params, String key, JsonNode response) {
    params.withObjectProperty(StatelessEra.INPUT_RESPONSES).set(key, response);
  }

  /** Why a message with these parameters cannot be sent, if it cannot. */
  static Optional<String> excess(ObjectNode params, long maxRequest) {
    // Twice what the JSON-RPC envelope and the tool's own key add.
    long room = maxRequest - 256;
    return JsonBytes.fits(params, room)
        ? Optional.empty()
        : Optional.of(
            "the call is over its server's max_request of "
                + maxRequest
                + " bytes; send less at once");
  }

  private static Set<String> ignoringCase(String... names) {
    Set<String> set = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    Collections.addAll(set, names);
    return set;
  }

  private static void copy(JsonNode from, ObjectNode to, Predicate<String> keys) {
    for (var member : from.properties()) {
      if (keys.test(member.getKey())) {
        to.set(member.getKey(), member.getValue());
      }
    }
  }
}
