package dev.capstile.bench.load;

import org.jspecify.annotations.Nullable;

/**
 * A kind of call, as {@code calls.lua} sends it. Each is decided by one of 999 rules in turn: by
 * the last digit of its number, a rule allows reading {@code web#0} or writing {@code app#2}.
 */
enum CallKind {
  READ(contract("web__read", "web@R@0", null), "success"),
  WRITE(contract("web__write", "app@R@2", "key-@N@"), "success"),
  SLOW(contract("far__slow", "app@R@2", "key-@N@"), "success"),
  FIRST_OF_REPEATED(contract("web__write", "app2", "repeated").replace("@N@", "1"), "success"),
  REPEATED(FIRST_OF_REPEATED.body, "replayed"),
  BLOCKED(contract("web__read", "vault@R@9", null), "blocked"),
  PROXIED(contract("boxed__fetch", "web@R@0", null), "success"),
  MCP(mcp("read", "web@R@0"), "success"),
  MCP_SLOW(mcp("slow", "app@R@2"), "success");

  final String body;

  /** What the gateway must answer, and record. */
  final String outcome;

  CallKind(String body, String outcome) {
    this.body = body;
    this.outcome = outcome;
  }

  boolean isMcp() {
    return this == MCP || this == MCP_SLOW;
  }

  private static String contract(String tool, String repo, @Nullable String key) {
    return """
    {"toolName":"%s","args":%s,"sessionId":"session-1","runId":"run-1",\
    "toolCallId":"call-@N@","traceId":"trace-@N@"%s}\
    """
        .formatted(tool, args(repo), key == null ? "" : ",\"idempotencyKey\":\"" + key + "\"");
  }

  private static String mcp(String tool, String repo) {
    return """
    {"jsonrpc":"2.0","id":@N@,"method":"tools/call","params":{"name":"%s","arguments":%s}}\
    """
        .formatted(tool, args(repo));
  }

  private static String args(String repo) {
    return "{\"repo\":\"" + repo + "\",\"path\":\"src/Main.java\",\"note\":\"@N@\"}";
  }
}
