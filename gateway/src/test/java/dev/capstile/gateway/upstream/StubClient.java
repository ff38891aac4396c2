package dev.capstile.gateway.upstream;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.mcp.CallingClient;
import dev.capstile.gateway.mcp.Era;
import dev.capstile.gateway.mcp.StatelessEra;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.internal.call.Cancellation;
import dev.capstile.internal.json.Json;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import tools.jackson.databind.JsonNode;

/** A client that accepts every question, and keeps what reaches it. */
public record StubClient(
    Era era,
    Object session,
    JsonNode capabilities,
    JsonNode params,
    List<String> heard,
    List<String> contents)
    implements CallingClient {

  static StubClient of(Era era, String capabilities, String params) {
    return new StubClient(
        era,
        new Object(),
        Json.MAPPER.readTree(capabilities),
        Json.MAPPER.readTree(params),
        new CopyOnWriteArrayList<>(),
        new CopyOnWriteArrayList<>());
  }

  public static StubClient askable(Era era) {
    return of(era, "{\"elicitation\":{},\"roots\":{}}", "{\"_meta\":{\"progressToken\":1}}");
  }

  @Override
  public Optional<Cancellation> subscription() {
    return Optional.empty();
  }

  @Override
  public void tell(String method, JsonNode params) {
    heard.add(method);
    contents.add(params.toString());
  }

  @Override
  public RpcResponse ask(String server, String method, JsonNode params, Cancellation cancellation) {
    heard.add(method);
    contents.add(params.toString());
    return new RpcResponse.Value(JsonTrees.object().put("action", "accept"));
  }

  @Override
  public RpcResponse requireInput(String server, JsonNode interim) {
    heard.add(StatelessEra.INPUT_REQUIRED);
    contents.add(interim.toString());
    return new RpcResponse.Value(
        Json.MAPPER.readTree(
            """
            {"requestState": "the door's",
             "inputResponses": {"q": {"action": "accept"}, "r": {"roots": [{"uri": "file:///"}]}}}
            """));
  }
}
