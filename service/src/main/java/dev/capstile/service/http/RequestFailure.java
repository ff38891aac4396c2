package dev.capstile.service.http;

import java.io.IOException;

/** A request got no response. The message is fit to show: it quotes no URL, header or password. */
public final class RequestFailure extends IOException {
  /** What any failure means once a request has been sent, also one while its body is read. */
  public static final String LOST = "the connection was lost, or the answer was not HTTP";

  private static final long serialVersionUID = 1L;

  private final String reason;
  private final boolean mayHaveArrived;

  RequestFailure(String reason, boolean mayHaveArrived) {
    super(reason);
    this.reason = reason;
    this.mayHaveArrived = mayHaveArrived;
  }

  static RequestFailure unsent(String why) {
    return new RequestFailure(why, false);
  }

  /** The message. */
  public String reason() {
    return reason;
  }

  /** False only if it is certain that no server has acted on the request. */
  public boolean mayHaveArrived() {
    return mayHaveArrived;
  }
}
