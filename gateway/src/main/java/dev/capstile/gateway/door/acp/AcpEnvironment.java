package dev.capstile.gateway.door.acp;

import dev.capstile.gateway.door.mcp.Approver;
import dev.capstile.gateway.mcp.ContentDirectory;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.tool.ToolRunner;
import dev.capstile.service.gate.Gate;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** What the program around the ACP door gives it. */
public interface AcpEnvironment {

  /** The gate, for what concerns no tool. */
  Gate gate();

  /** The request of this id; empty if it is over. */
  Optional<Approval> approval(String id);

  /** The person at the editor. */
  Approver approver();

  /**
   * Starts the editor's MCP servers for one session.
   *
   * @param servers as ACP lists them
   */
  Equipment equip(Path folder, JsonNode servers);

  /** The tools of one session. Closing ends the servers that were started for it. */
  interface Equipment extends AutoCloseable {
    /** The gate in front of the configured tools, and the editor's servers. */
    Gate gate();

    /** What those servers offer beside tools. */
    ContentDirectory directory();

    /** The gate in front of these tools alone, each mapped by its name. */
    Gate gateFor(Map<String, ToolRunner> runners);

    @Override
    void close();
  }
}
