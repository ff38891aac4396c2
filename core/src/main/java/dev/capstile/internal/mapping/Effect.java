package dev.capstile.internal.mapping;

import java.util.Locale;

/** Whether a call can change anything. */
public enum Effect {
  READ,
  WRITE;

  /** The effect as the configuration and the audit spell it. */
  public String code() {
    return name().toLowerCase(Locale.ROOT);
  }
}
