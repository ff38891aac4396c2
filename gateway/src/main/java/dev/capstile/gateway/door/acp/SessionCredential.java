package dev.capstile.gateway.door.acp;

import dev.capstile.call.Reason;
import dev.capstile.internal.call.Credential;
import dev.capstile.internal.call.Ids;
import dev.capstile.internal.call.Refusal;
import java.time.Instant;

/** The credential of one session. It lives in memory, and ends with the session. */
final class SessionCredential implements Credential {
  private final String id = Ids.shortId("acp");
  private volatile boolean live = true;
  private boolean ambiguous;

  /** For a call that could be from any of several sessions. The pipeline refuses it. */
  static Credential ambiguous() {
    var credential = new SessionCredential();
    credential.ambiguous = true;
    return credential;
  }

  @Override
  public void requireLive() throws Refusal {
    if (ambiguous) {
      throw new Refusal(
          Reason.IDENTITY_MISMATCH,
          "several sessions share this MCP connection, so it cannot be told whose call this is; try again in a turn, when the others have finished");
    }
    Credential.super.requireLive();
  }

  void end() {
    live = false;
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public boolean isTrusted() {
    return false;
  }

  @Override
  public boolean isLive() {
    return live;
  }

  @Override
  public Instant expiresAt() {
    return Instant.MAX;
  }
}
