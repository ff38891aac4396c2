package dev.capstile.internal.store;

import java.util.List;

/** The pins of MCP servers, during one commit. */
public interface PinRows {
  /** The rows of the servers that have this name. */
  List<PinRow> named(String server);

  /** The rows of the servers at this address, by name. */
  List<PinRow> at(String address);

  /** Adds the row, or replaces the one with its server and address. */
  void put(PinRow row);

  /** Removes the row with this one's server and address. */
  void remove(PinRow row);
}
