package dev.capstile.insight.alert;

import com.fasterxml.jackson.annotation.JsonValue;

/** What an alert is about. */
public enum AlertType {
  BLOCKS_BURST("blocks.burst", "A burst of blocked calls", "capstile report"),
  APPROVAL_PENDING("approval.pending", "Calls wait for approval", "capstile approvals"),
  APPROVAL_ANSWERED("approval.answered", "A request was answered", "capstile audit --events"),
  CALL_UNKNOWN(
      "call.unknown", "Writes may or may not have happened", "capstile audit --outcome unknown"),
  TOOL_CHANGED("tool.changed", "Tools differ from their pins", "capstile pin"),
  LIMIT_REACHED("limit.reached", "A limit is used up", "capstile audit --outcome blocked"),
  WEBHOOK_TEST("webhook.test", "A test of this webhook", "capstile alerts");

  private final String code;
  final String title;

  /** What a person runs to look into it. */
  final String command;

  AlertType(String code, String title, String command) {
    this.code = code;
    this.title = title;
    this.command = command;
  }

  /** The type as the configuration and a webhook's body spell it. */
  @JsonValue
  public String code() {
    return code;
  }
}
