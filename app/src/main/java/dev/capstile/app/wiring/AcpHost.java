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
import dev.capstile.internal.config.Yaml;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.service.gate.LiveGate;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Gives the ACP door its gate, and each session its tools. */
public record AcpHost(RunningGate running, Approver approver) implements AcpEnvironment {
  private static final System.Logger LOG = System.getLogger(AcpHost.class.getName());

  @Override
  public LiveGate gate() {
    return running.gate();
  }

  @Override
  public SessionTools startTools(Path folder, JsonNode servers) {
    var upstreams = new Upstreams().announcingLateServers();
    upstreams.onToolsChanged(gate()::toolsChanged);
    List<ServerSpec> specs =
        EditorServers.read(
            servers, folder, running.serverNames(), why -> LOG.log(Level.WARNING, why));
    PinnedTools editors = running.pins().addEditors(upstreams.configure(specs), specs);
    return new StartedTools(running, mappings(folder), upstreams, editors);
  }

  /** How the agent's own requests are mapped, with relative paths starting at {@code folder}. */
  static ServerMappings mappings(Path folder) {
    return ServerMappings.read(
        "acp", Yaml.literal("acp", Map.of("profile", "acp"), folder), folder);
  }

  private record StartedTools(
      RunningGate running, ServerMappings mappings, Upstreams upstreams, PinnedTools editorServers)
      implements SessionTools {
    @Override
    public ContentDirectory directory() {
      return new JoinedContentDirectory(running.directory(), upstreams.directory());
    }

    @Override
    public Mapping mapping(String name) {
      return mappings.forTool(name, Map.of());
    }

    @Override
    public void close() {
      running.pins().remove(editorServers);
      upstreams.close();
    }
  }
}
