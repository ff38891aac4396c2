package dev.capstile.internal.store;

import java.util.List;

/** The suspensions in the ledger. */
public interface SuspensionRows {
  /** All of them, oldest first. */
  List<Suspension> all();

  /** Adds one for an agent and actor that have none. */
  void add(Suspension suspension);

  /** Erases one. */
  void remove(Suspension suspension);
}
