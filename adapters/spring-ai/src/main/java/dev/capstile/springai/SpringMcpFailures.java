package dev.capstile.springai;

import dev.capstile.internal.tool.RejectionCodes;
import dev.capstile.internal.tool.ToolReply;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.ToolCallback;

/**
 * Reads what Spring AI's MCP callbacks throw. Their types are named as text, since an application
 * need not have the MCP modules.
 */
final class SpringMcpFailures {
  private static final String CALLBACKS = "org.springframework.ai.mcp";
  private static final String ERROR = "io.modelcontextprotocol.spec.McpError";
  private static final String UNAUTHORIZED =
      "io.modelcontextprotocol.client.transport.McpHttpClientTransportAuthorizationException";

  private SpringMcpFailures() {}

  /** The reply, if the exception proves that an MCP server turned the call away unrun. */
  static Optional<ToolReply> rejection(ToolCallback callback, Exception thrown) {
    // Any other tool may have had effects of its own before it called a server.
    if (!callback.getClass().getPackageName().equals(CALLBACKS)) {
      return Optional.empty();
    }
    String tool = callback.getToolDefinition().name();
    String type = thrown.getClass().getName();
    if (type.equals(UNAUTHORIZED)) {
      return Optional.of(
          new ToolReply.NotReached(
              "the server of " + tool + " refused the credential (nothing ran)"));
    }
    Object error = type.equals(ERROR) ? get(thrown, "getJsonRpcError") : null;
    return error != null && get(error, "code") instanceof Integer code
        ? RejectionCodes.ofError(
            tool, code, String.valueOf(get(error, "message")), get(error, "data"))
        : Optional.empty();
  }

  private static @Nullable Object get(Object owner, String getter) {
    try {
      return owner.getClass().getMethod(getter).invoke(owner);
    } catch (ReflectiveOperationException e) {
      return null;
    }
  }
}
