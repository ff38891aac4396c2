package dev.capstile.internal.store;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * One need of a recorded call, and what the policy said about it.
 *
 * @param cap {@code NAME on RESOURCE}, where the resource is {@code *} if it could be anything
 * @param rule what the deciding or nearest rule says, as {@code VERDICT CAP}. Unlike its line, this
 *     stays the same when an edit moves the rule.
 */
public record AuditedNeed(
    String cap, String verdict, @Nullable String reason, @Nullable String rule) {
  private static final String ON = " on ";

  public AuditedNeed {
    requireNonNull(cap);
    requireNonNull(verdict);
  }

  /** The capability's name. */
  public String name() {
    int on = cap.indexOf(ON);
    return on < 0 ? cap : cap.substring(0, on);
  }

  /** The resource, as a user would write it. */
  public String resource() {
    int on = cap.indexOf(ON);
    return on < 0 ? "*" : cap.substring(on + ON.length());
  }
}
