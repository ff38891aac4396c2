package dev.capstile.internal.store;

import java.util.Locale;

/** What an operator may do. Each role includes those before it. */
public enum OperatorRole {
  /** Reads everything. */
  VIEWER,
  /** Also answers requests for approval. */
  APPROVER,
  /** Also resolves, suspends, grants, erases, and manages tokens and keys. */
  ADMIN;

  /** As the ledger, the flags and listings spell it. */
  public String code() {
    return name().toLowerCase(Locale.ROOT);
  }
}
