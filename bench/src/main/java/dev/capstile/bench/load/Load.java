package dev.capstile.bench.load;

import java.util.Locale;

/** Calls of one kind to one subject. A round runs them in this order, each near its baseline. */
enum Load {
  NGINX(Place.NGINX, CallKind.WRITE, 64),
  READS(Place.NEW, CallKind.READ, 64),
  SESSION_READS(Place.SESSIONS, CallKind.READ, 64),
  STORED_READS(Place.STORED, CallKind.READ, 64),
  WRITES(Place.NEW, CallKind.WRITE, 64),
  SESSION_WRITES(Place.SESSIONS, CallKind.WRITE, 64),
  STORED_WRITES(Place.STORED, CallKind.WRITE, 64),
  POSTGRES_WRITES(Place.POSTGRES, CallKind.WRITE, 64),
  MCP_PROXY(Place.MCP_PROXY, CallKind.MCP, 64),
  MCP(Place.NEW, CallKind.MCP, 64),
  STORED_MCP(Place.STORED, CallKind.MCP, 64),
  SINGLE_WRITES(Place.NEW, CallKind.WRITE, 1),
  STORED_SINGLE_WRITES(Place.STORED, CallKind.WRITE, 1);

  /** A proxy, or a gateway named for its ledger. */
  enum Place {
    NGINX,
    MCP_PROXY,
    NEW,
    /** A new ledger, and an agent with {@code after_untrusted} whose session is untrusted. */
    SESSIONS,
    STORED,
    POSTGRES
  }

  final Place place;
  final CallKind calls;
  final int connections;

  Load(Place place, CallKind calls, int connections) {
    this.place = place;
    this.calls = calls;
    this.connections = connections;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
