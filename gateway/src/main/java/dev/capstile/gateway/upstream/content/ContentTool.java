package dev.capstile.gateway.upstream.content;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Call;
import dev.capstile.call.Reason;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.upstream.mcp.HostedServer;
import dev.capstile.gateway.upstream.mcp.UpstreamRequest;
import dev.capstile.gateway.upstream.profile.ServerMappings;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.mapping.Effect;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.mapping.MappingBuilder;
import dev.capstile.internal.mapping.NeedSpec;
import dev.capstile.internal.source.Origin;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolInvocation;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.internal.tool.ToolRunner;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Carries out a {@link ContentRequest}. Any door can call it by name, so it trusts nothing of its
 * arguments: what they say they touch must be what their parameters do.
 */
public record ContentTool(
    HostedServer server, ContentRequest use, Duration timeout, long maxRequest)
    implements ToolRunner {
  /** A file is a file by whichever server it is read, so the rules for files bind it too. */
  private static final List<NeedSpec> NEEDS =
      List.of(
          new NeedSpec("mcp.resource on {resource?}", null, false, Origin.CODE),
          new NeedSpec("mcp.prompt on {prompt?}", null, false, Origin.CODE),
          new NeedSpec("fs.read on file:{+files[]?}", null, true, Origin.CODE));

  /** The tool that stands for this use, with what the server's profile adds to its needs. */
  public GatedTool gated(ServerMappings mappings) {
    String name = server.settings().name();
    MappingBuilder mapping =
        Mapping.builder(name, use.name()).effect(Effect.READ).root(mappings.root());
    NEEDS.forEach(mapping::need);
    profileNeeds(mappings).forEach(mapping::need);
    return new GatedTool(use.toolName(name), use.method(), Map.of(), mapping.build(), true, this);
  }

  @Override
  public void check(Call call, Map<String, @Nullable Object> resolved) throws Refusal {
    try {
      if (!use.args(server.settings().name(), params(call))
          .equals(JsonTrees.toMap(JsonTrees.of(call.args())))) {
        throw new IllegalArgumentException("this is no tool; send the request " + use.method());
      }
    } catch (IllegalArgumentException e) {
      throw new Refusal(Reason.INVALID_ARGUMENTS, requireNonNull(e.getMessage()));
    }
  }

  @Override
  public ToolReply run(ToolInvocation invocation) throws InterruptedException {
    return server.send(
        new UpstreamRequest(
            use.method(), params(invocation.call()), invocation, false, timeout, maxRequest));
  }

  private Stream<NeedSpec> profileNeeds(ServerMappings mappings) {
    return switch (use) {
      case READ, SUBSCRIBE, UNSUBSCRIBE -> mappings.resourceNeeds().stream();
      case PROMPT -> mappings.promptNeeds().stream();
      case COMPLETE ->
          Stream.concat(mappings.resourceNeeds().stream(), mappings.promptNeeds().stream());
    };
  }

  private ObjectNode params(Call call) {
    return use.params(JsonTrees.of(call.args()));
  }
}
