package dev.capstile.internal.sessions;

import dev.capstile.internal.store.SessionRow;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/**
 * Why a call of an untrusted session may not pass alone.
 *
 * @param reading what made the session untrusted
 * @param cause quotes no argument, so the audit may keep it
 * @param quoted the same with the value in doubt, for the approver and the agent
 */
public record SessionDoubt(SessionRow.Reading reading, String cause, String quoted) {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("HH:mm 'UTC'", Locale.ROOT).withZone(ZoneOffset.UTC);

  /** For the audit, and for a block, whose message the audit keeps. */
  public String withoutValues() {
    return cause + afterReading();
  }

  /** For whoever may see the arguments. */
  public String withValues() {
    return quoted + afterReading();
  }

  private String afterReading() {
    return "; this session read %s at %s".formatted(reading.tool(), TIME.format(reading.at()));
  }
}
