package dev.capstile.gateway.upstream;

import dev.capstile.gateway.upstream.oauth.ServerSignIn;
import dev.capstile.gateway.upstream.oauth.SignIns;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolInvocation;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.internal.tool.ToolRunner;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The gate's own tool at a {@code per_actor} server. It gives an actor their link, and takes the
 * code that completes it. It sends nothing to the server.
 */
record SignInTool(ServerSignIn server, boolean takesCode) implements ToolRunner {
  private static final Map<String, @Nullable Object> DEFINITION =
      Json.freezeObject(
          Map.of(
              "description",
              "Signs the user in to this server. Call it with no code to get a link for the user."
                  + " The page shows them a code; pass only a code that the user has given you.",
              "inputSchema",
              Map.of("type", "object", "properties", Map.of("code", Map.of("type", "string")))));

  static GatedTool of(ServerSpec spec, ServerSignIn server) {
    return gated(spec, SignIns.TOOL, DEFINITION, new SignInTool(server, true));
  }

  /** Stands for any tool while nobody has signed in, and so the server has listed none. */
  static GatedTool standIn(ServerSpec spec, ServerSignIn server, String ownName) {
    return gated(spec, ownName, Map.of(), new SignInTool(server, false));
  }

  @Override
  public ToolReply run(ToolInvocation invocation) {
    String actor = invocation.boundActor();
    if (takesCode
        && actor != null
        && invocation.call().args().get("code") instanceof String code
        && !code.isBlank()) {
      return server.confirm(actor, code)
          ? signedIn()
          : new ToolReply.NotReached(
              "this code has expired, was used, or belongs to another actor's link");
    }
    return server
        .obstacle(actor)
        .<ToolReply>map(ToolReply.NotReached::new)
        .orElseGet(
            () ->
                takesCode
                    ? signedIn()
                    : new ToolReply.NotReached(
                        "the server has not listed its tools yet; send the same call again"));
  }

  private static ToolReply signedIn() {
    return new ToolReply.Done(
        Map.of("content", List.of(Map.of("type", "text", "text", "The user is signed in."))));
  }

  private static GatedTool gated(
      ServerSpec spec,
      String ownName,
      Map<String, @Nullable Object> definition,
      SignInTool runner) {
    return new GatedTool(
        ToolNames.of(spec.prefix(), ownName),
        ownName,
        definition,
        spec.mappings().forTool(ownName, definition),
        true,
        runner);
  }
}
