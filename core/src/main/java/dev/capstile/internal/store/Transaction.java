package dev.capstile.internal.store;

import java.time.Instant;

/** The ledger during one commit. Any method may throw {@link StoreException}. */
public interface Transaction {

  /** The time by the ledger's clock, which all processes that share the ledger agree on. */
  Instant now();

  /** Adds an entry to the audit chain. */
  void append(ChainEntry entry);

  /** The intents of running calls and of writes. */
  IntentRows intents();

  /** The tokens by which agents log in. */
  TokenWriter tokens();

  /** The credentials by which operators sign in. */
  OperatorCredentialWriter operatorCredentials();

  /** The agents that operators have stopped. */
  SuspensionRows suspensions();

  /** The accepted definitions of MCP servers' tools. */
  PinRows pins();

  /** The sign-ins to MCP servers. */
  SignInRows signIns();

  /** The allow rules that are kept for a time. */
  GrantWriter grants();

  /** The requests for approval, and their answers. */
  ApprovalRows approvals();

  /** What calls have been charged to limits. */
  ChargeRows charges();

  /** What sessions have read, and the values that they know. */
  SessionRows sessions();

  /** Which sessions the next calls over MCP belong to. */
  AnnouncedCalls announcedCalls();

  /** The alerts that wait for delivery, and how far the audit has been followed for them. */
  AlertRows alerts();
}
