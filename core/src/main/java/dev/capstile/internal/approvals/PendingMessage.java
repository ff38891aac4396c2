package dev.capstile.internal.approvals;

import java.util.List;
import java.util.regex.Pattern;

/** What a caller is told of a call that waits for approval. */
public record PendingMessage(String template) {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w+)}");

  /** For a gateway, whose user has the command line at hand. */
  public static final PendingMessage WITH_COMMANDS =
      new PendingMessage(
          "{tool} has not run: it needs a person's approval, so do not try it another way. Ask a person to look at `capstile approvals {approvalId}` and run `capstile approve {approvalId}`. Then make this call again, with the same arguments.");

  /** For an application, whose user may be a customer. */
  public static final PendingMessage PLAIN =
      new PendingMessage(
          "{tool} has not run: it needs a person's approval, so do not try it another way. Tell the user that it waits for approval. Making this call again later, with the same arguments, gets the answer.");

  /** Throws an {@link IllegalArgumentException} that is fit to show. */
  public PendingMessage {
    if (template.isBlank()) {
      throw new IllegalArgumentException("the message is empty");
    }
    for (var found : PLACEHOLDER.matcher(template).results().toList()) {
      if (!List.of("tool", "approvalId").contains(found.group(1))) {
        throw new IllegalArgumentException(
            "the message can hold {tool} and {approvalId}, but not " + found.group());
      }
    }
  }

  /** The message for one request. */
  public String of(String tool, String approvalId) {
    return template.strip().replace("{approvalId}", approvalId).replace("{tool}", tool);
  }
}
