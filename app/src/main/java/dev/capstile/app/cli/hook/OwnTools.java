package dev.capstile.app.cli.hook;

import dev.capstile.call.Call;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.door.hook.ClientCall;
import dev.capstile.gateway.door.hook.HookClient;
import dev.capstile.gateway.door.hook.HookEvent;
import dev.capstile.gateway.upstream.profile.ClientProfile;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.internal.scope.file.PathResolver;
import dev.capstile.internal.tool.GatedTool;
import java.nio.file.Path;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/**
 * Lets {@code explain} and policy tests name a tool of the client that their agent is named after.
 */
public final class OwnTools {
  private OwnTools() {}

  /**
   * The request as the hook door would make it in a project. One for another tool only gets the
   * project as its {@code call.cwd}.
   */
  public static Request asAtHookDoor(Request request, Path project) throws Refusal {
    HookClient client = HookClient.named(request.identity().agentId()).orElse(null);
    ClientProfile profile = client == null ? null : ClientProfile.of(client.code());
    Call call = request.call();
    Path folder = PathResolver.realPath(project);
    if (client == null || profile == null || !profile.mapped().contains(call.toolName())) {
      return request.with(request.identity().withCwd(folder));
    }
    ObjectNode event = JsonTrees.object().put("tool_name", call.toolName());
    event.set("tool_input", JsonTrees.of(call.args()));
    var used = ClientCall.of(new HookEvent(client, HookEvent.Kind.BEFORE_TOOL, event), folder);
    String tool = used.call().toolName();
    return Request.of(
            Door.HOOK, request.identity().in(folder), call.withTarget(tool, used.call().args()))
        .withTool(profile.tool(tool, used.folder()));
  }

  /** The tool of this name, if the agent is named after a client that has one. */
  public static Optional<GatedTool> named(String agentId, String tool) {
    return HookClient.named(agentId)
        .map(client -> ClientProfile.of(client.code()))
        .filter(profile -> profile.mapped().contains(tool))
        .map(profile -> profile.tool(tool, Path.of("").toAbsolutePath()));
  }
}
