package dev.capstile.internal.call;

import java.util.Locale;

/** The ways into the gate. */
public enum Door {
  JAVA,
  CLI,
  MCP,
  ACP,
  HOOK,
  PROXY,
  HTTP;

  /** The door as the audit spells it. */
  public String code() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether missing fields get defaults here. An HTTP caller is a program that has them all. */
  public boolean fillsInFields() {
    return this != HTTP;
  }
}
