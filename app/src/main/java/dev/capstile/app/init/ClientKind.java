package dev.capstile.app.init;

import dev.capstile.gateway.door.hook.HookClient;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** An MCP client, and how it spells its configuration. */
enum ClientKind {
  CLAUDE_DESKTOP("mcpServers", Syntax.NONE),
  CLAUDE_CODE("mcpServers", Syntax.BRACES),
  CURSOR("mcpServers", Syntax.EDITOR),
  VSCODE("servers", Syntax.EDITOR),
  CODEX("mcp_servers", Syntax.NONE),
  ZED("context_servers", Syntax.NONE),
  GEMINI("mcpServers", Syntax.SHELL),
  WINDSURF("mcpServers", Syntax.EDITOR),
  OPENCODE("mcp", Syntax.NO_DOLLAR);

  /** How a client writes a variable. The first group that matches is what the variable says. */
  enum Syntax {
    NONE("(?!)"),
    BRACES("\\$\\{([^{}]+)}"),
    EDITOR("\\$\\{([^{}]+)}"),
    NO_DOLLAR("\\{((?:env|file):[^{}]+)}"),
    SHELL("\\$\\{([^{}]+)}|\\$([A-Za-z_]\\w*)");

    private final Pattern variable;

    Syntax(String variable) {
      this.variable = Pattern.compile(variable);
    }

    Pattern variable() {
      return variable;
    }
  }

  private final String serversKey;
  private final Syntax syntax;

  ClientKind(String serversKey, Syntax syntax) {
    this.serversKey = serversKey;
    this.syntax = syntax;
  }

  /** Whose file this is. Five clients share one key, and then its name or its content tells. */
  static Optional<ClientKind> of(Path file, JsonNode root) {
    if (root.has(CODEX.serversKey)) {
      return Optional.of(CODEX);
    }
    if (isOpencodes(file, root)) {
      return Optional.of(OPENCODE);
    }
    if (root.has(ZED.serversKey)) {
      return Optional.of(ZED);
    }
    if (root.has(VSCODE.serversKey)) {
      return Optional.of(VSCODE);
    }
    return root.has(CLAUDE_CODE.serversKey) || root.has("projects")
        ? Optional.of(sharingTheKey(file.toString().toLowerCase(Locale.ROOT), root))
        : Optional.empty();
  }

  static ClientKind of(HookClient client) {
    return switch (client) {
      case CLAUDE_CODE -> CLAUDE_CODE;
      case CODEX -> CODEX;
      case GEMINI -> GEMINI;
    };
  }

  static boolean isOpencodes(Path file, JsonNode root) {
    return root.has(OPENCODE.serversKey)
        && (String.valueOf(file.getFileName()).startsWith("opencode.")
            || root.path(OPENCODE.serversKey).findValues("type").stream()
                .anyMatch(type -> type.stringValue("").matches("local|remote")));
  }

  private static ClientKind sharingTheKey(String path, JsonNode root) {
    if (path.endsWith("/claude_desktop_config.json")) {
      return CLAUDE_DESKTOP;
    }
    if (path.endsWith("/.mcp.json") || path.endsWith("/.claude.json")) {
      return CLAUDE_CODE;
    }
    String servers = root.path(CLAUDE_CODE.serversKey).toString();
    if (path.endsWith("/mcp_config.json") || servers.contains("\"serverUrl\":")) {
      return WINDSURF;
    }
    if (path.endsWith("/settings.json") || servers.contains("\"httpUrl\":")) {
      return GEMINI;
    }
    return path.endsWith("/.cursor/mcp.json")
            || Pattern.compile("\\$\\{(env:|userHome|workspaceFolder)").matcher(servers).find()
        ? CURSOR
        : CLAUDE_CODE;
  }

  /** The key under which it lists its servers. */
  String serversKey() {
    return serversKey;
  }

  Syntax syntax() {
    return syntax;
  }

  /** The id under which it calls the gate. */
  String agent() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
