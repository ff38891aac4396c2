package dev.capstile.app.wiring;

import dev.capstile.gateway.door.acp.AcpEnvironment;
import dev.capstile.gateway.door.mcp.Approver;
import dev.capstile.gateway.mcp.ContentDirectory;
import dev.capstile.gateway.mcp.JoinedContentDirectory;
import dev.capstile.gateway.upstream.EditorServers;
import dev.capstile.gateway.upstream.ServerSpec;
import dev.capstile.gateway.upstream.Upstreams;
import dev.capstile.gateway.upstream.pin.PinnedTools;
import dev.capstile.gateway.upstream.profile.ServerMappings;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolRunner;
import dev.capstile.internal.tool.ToolSource;
import dev.capstile.service.gate.Gate;
import dev.capstile.service.gate.LiveGate;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Gives the ACP door its gate, and each session its tools. */
public record AcpHost(RunningGate running, Approver approver) implements AcpEnvironment {
  private static final System.Logger LOG = System.getLogger(AcpHost.class.getName());

  @Override
  public LiveGate gate() {
    return running.gate();
  }

  @Override
  public Optional<Approval> approval(String id) {
    return running.inbox().find(id);
  }

  @Override
  public Equipment equip(Path folder, JsonNode servers) {
    var upstreams = new Upstreams();
    upstreams.onToolsChanged(gate()::toolsChanged);
    List<ServerSpec> specs =
        EditorServers.read(
            servers, folder, running.serverNames(), why -> LOG.log(Level.WARNING, why));
    PinnedTools editors = running.pins().addEditors(upstreams.configure(specs), specs);
    return new SessionTools(
        running,
        folder,
        upstreams,
        editors,
        gate().withTools(configured -> configured.and(editors)));
  }

  /** How the agent's own requests are mapped, with relative paths starting at {@code folder}. */
  static ServerMappings mappings(Path folder) {
    return ServerMappings.read(
        "acp", YamlNode.literal("acp", Map.of("profile", "acp"), folder), folder);
  }

  private record SessionTools(
      RunningGate running, Path folder, Upstreams upstreams, PinnedTools editors, Gate gate)
      implements Equipment {
    @Override
    public ContentDirectory directory() {
      return new JoinedContentDirectory(running.directory(), upstreams.directory());
    }

    @Override
    public Gate gateFor(Map<String, ToolRunner> runners) {
      ServerMappings mappings = mappings(folder);
      List<GatedTool> tools = new ArrayList<>();
      runners.forEach(
          (name, runner) ->
              tools.add(
                  new GatedTool(
                      name, name, Map.of(), mappings.forTool(name, Map.of()), false, runner)));
      ToolSource alone = ToolSource.of(tools);
      return running.gate().withTools(_ -> alone);
    }

    @Override
    public void close() {
      running.pins().remove(editors);
      upstreams.close();
    }
  }
}
