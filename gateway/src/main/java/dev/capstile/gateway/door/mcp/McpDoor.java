package dev.capstile.gateway.door.mcp;

import dev.capstile.gateway.mcp.ContentDirectory;
import dev.capstile.internal.call.Identity;
import dev.capstile.service.gate.Gate;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The MCP door, free of any transport. One serves every client of a gate. */
public final class McpDoor {
  final Gate gate;
  final ContentDirectory directory;
  final ParkedCalls parked;
  final Function<Identity, String> instructions;

  public McpDoor(Gate gate, ContentDirectory directory) {
    this(gate, directory, _ -> "");
  }

  /** {@code instructions} gives at once what a caller's model is to be told, or an empty text. */
  public McpDoor(Gate gate, ContentDirectory directory, Function<Identity, String> instructions) {
    this(gate, directory, instructions, new ParkedCalls(ParkedCalls.LIFE));
  }

  McpDoor(
      Gate gate,
      ContentDirectory directory,
      Function<Identity, String> instructions,
      ParkedCalls parked) {
    this.instructions = instructions;
    this.gate = gate;
    this.directory = directory;
    this.parked = parked;
  }

  /**
   * A session for one connection, or one {@code initialize}. It serves requests of both eras.
   *
   * @param notifications queues a notification that belongs to no request, without blocking
   */
  public McpSession open(BiConsumer<String, JsonNode> notifications) {
    return open(notifications, null);
  }

  McpSession open(BiConsumer<String, JsonNode> notifications, @Nullable Approver approver) {
    return new McpSession(this, UUID.randomUUID().toString(), notifications, approver);
  }

  /** Serves stateless requests that come in no session, from any number of callers. */
  public McpSession stateless() {
    return new McpSession(this, null, (_, _) -> {}, null);
  }

  /** From now on no call waits for a client's input, so that the gate can drain. */
  public void endWaits() {
    parked.close();
  }
}
