package dev.capstile.gateway.door.mcp;

import dev.capstile.internal.store.Approval;

/** The person at a client that is their own program, as the one who approves its calls. */
public interface Approver {

  /** Whether the configuration now lets them. */
  boolean isOn();

  /** Whether this request is one that they may answer. If not, it waits for someone else. */
  boolean mayAnswer(Approval request);

  /** The request in full, with its exact arguments and nothing that hides from a reader. */
  String show(Approval request);

  /** Records their answer, unless someone else was first. */
  void answer(Approval request, boolean approved);
}
