package dev.capstile.gateway.upstream;

import dev.capstile.gateway.upstream.oauth.ServerSignIn;
import dev.capstile.gateway.upstream.oauth.SignIns;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.mapping.Effect;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.mapping.NeedSpec;
import dev.capstile.internal.source.Origin;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolInvocation;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.internal.tool.ToolRunner;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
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

  /**
   * A link takes this tool's capability, or a call of another tool that passes. Its code takes no
   * more, so the tool is listed for whoever may use any of the {@code others}.
   */
  static GatedTool of(ServerSpec spec, ServerSignIn server, Collection<GatedTool> others) {
    var forLink =
        new NeedSpec(
            "tool." + spec.name() + "." + SignIns.TOOL,
            "!has(args.code) || args.code == ''",
            false,
            Origin.CODE);
    Mapping mapping =
        Mapping.builder(spec.name(), SignIns.TOOL)
            .harmless()
            .effect(Effect.WRITE)
            .need(forLink)
            .listedWith(
                Stream.concat(
                        spec.mappings().shapes().stream(),
                        others.stream().flatMap(tool -> tool.mapping().shapes().stream()))
                    .toList())
            .build();
    return gated(spec, SignIns.TOOL, DEFINITION, mapping, new SignInTool(server, true));
  }

  /** Stands for any tool while nobody has signed in, and so the server has listed none. */
  static GatedTool standIn(ServerSpec spec, ServerSignIn server, String ownName) {
    Mapping mapping = spec.mappings().forTool(ownName, Map.of());
    return gated(spec, ownName, Map.of(), mapping, new SignInTool(server, false));
  }

  @Override
  public ToolReply run(ToolInvocation invocation) {
    String actor = invocation.boundActor();
    Object code = invocation.call().args().getOrDefault("code", "");
    if (takesCode && actor != null && !"".equals(code)) {
      return server.confirm(actor, String.valueOf(code))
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
      Mapping mapping,
      SignInTool runner) {
    return new GatedTool(
        ToolNames.of(spec.prefix(), ownName), ownName, definition, mapping, true, runner);
  }
}
