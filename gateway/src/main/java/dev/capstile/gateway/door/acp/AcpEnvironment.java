package dev.capstile.gateway.door.acp;

import dev.capstile.gateway.door.mcp.Approver;
import dev.capstile.gateway.mcp.ContentDirectory;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.tool.ToolSource;
import dev.capstile.service.gate.Gate;
import java.nio.file.Path;
import tools.jackson.databind.JsonNode;

/** What the ACP door needs from the program that runs it. */
public interface AcpEnvironment {
  Gate gate();

  /** The person at the editor. */
  Approver approver();

  /**
   * Starts the editor's MCP servers for one session.
   *
   * @param servers as ACP lists them
   */
  SessionTools startTools(Path folder, JsonNode servers);

  /** The tools of one session. Closing ends the servers that were started for it. */
  interface SessionTools extends AutoCloseable {
    /** The tools of the editor's MCP servers. */
    ToolSource editorServers();

    /** What those and the configured servers offer beside tools. */
    ContentDirectory directory();

    /** What a request of the agent's own needs, by its name in the {@code acp} profile. */
    Mapping mapping(String name);

    @Override
    void close();
  }
}
