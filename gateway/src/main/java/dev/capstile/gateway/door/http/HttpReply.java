package dev.capstile.gateway.door.http;

import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.internal.call.OutcomeJson;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.JsonBytes;
import io.helidon.http.Header;
import io.helidon.http.HeaderNames;
import io.helidon.http.HeaderValues;
import io.helidon.http.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A JSON response, with the status and headers that its outcome calls for. */
final class HttpReply {
  private static final List<Header> ALWAYS =
      List.of(
          HeaderValues.CONTENT_TYPE_JSON,
          HeaderValues.createCached(HeaderNames.CACHE_CONTROL, "no-store"),
          HeaderValues.createCached("X-Content-Type-Options", "nosniff"));

  /** The least that the header can say; a place comes free whenever any call ends. */
  private static final Header RETRY = HeaderValues.createCached(HeaderNames.RETRY_AFTER, "1");

  private final Status status;
  private final List<Header> headers = new ArrayList<>(ALWAYS);
  private final byte[] content;

  private HttpReply(int status, Object json) {
    this(status, JsonBytes.of(json));
  }

  private HttpReply(int status, byte[] content) {
    this.status = Status.create(status);
    this.content = content;
    if (status == 409 || status == 503) {
      headers.add(RETRY);
    }
  }

  static HttpReply ok(Object json) {
    return new HttpReply(200, json);
  }

  /** Content that is bytes already, or no bytes at all. */
  static HttpReply written(int status, byte[] json) {
    return new HttpReply(status, json);
  }

  static HttpReply of(Outcome outcome) {
    return new HttpReply(status(outcome), OutcomeJson.json(outcome));
  }

  /** A refusal of something that never became a call, and so has no id. */
  static HttpReply refusing(Refusal refusal) {
    Outcome.Blocked blocked = refusal.toOutcome("");
    Map<String, Object> answer = OutcomeJson.json(blocked);
    answer.remove("callId");
    return new HttpReply(status(blocked.reason()), answer);
  }

  /** As {@link #refusing(Refusal)}, for a reason that only HTTP has. */
  static HttpReply refusing(int status, String reason, String message) {
    return new HttpReply(
        status,
        JsonTrees.object().put("outcome", "blocked").put("reason", reason).put("message", message));
  }

  /** A fault of the gateway's own, after which nobody can say that a write did not run. */
  static HttpReply internalError() {
    return new HttpReply(
        500,
        JsonTrees.object()
            .put("outcome", "unknown")
            .put("message", "internal error; send the call again with the same key"));
  }

  HttpReply with(Header header) {
    headers.removeIf(earlier -> earlier.headerName().equals(header.headerName()));
    headers.add(header);
    return this;
  }

  Status status() {
    return status;
  }

  List<Header> headers() {
    return headers;
  }

  byte[] content() {
    return content;
  }

  private static int status(Outcome outcome) {
    return switch (outcome) {
      case Outcome.Success _, Outcome.DryRun _ -> 200;
      case Outcome.Replayed replayed -> replayed.failed() ? 502 : 200;
      case Outcome.Pending _ -> 202;
      case Outcome.Blocked blocked -> status(blocked.reason());
      case Outcome.Failure _ -> 502;
      case Outcome.Unknown _ -> 504;
    };
  }

  static int status(Reason reason) {
    return switch (reason) {
      case MISSING_FIELDS, INVALID_ARGUMENTS -> 400;
      case UNAUTHENTICATED -> 401;
      case IDENTITY_MISMATCH,
          SUSPENDED,
          NO_CAPABILITY,
          OUT_OF_SCOPE,
          DENIED_BY_RULE,
          EXPIRED,
          WRONG_ENVIRONMENT,
          CONDITION_FAILED,
          OUTSIDE_TASK,
          UNTRUSTED_SESSION,
          TOOL_CHANGED,
          APPROVAL_REJECTED ->
          403;
      case UNKNOWN_TOOL, UNKNOWN_CALL -> 404;
      case IN_PROGRESS -> 409;
      case TOO_LARGE -> 413;
      case KEY_REUSED -> 422;
      case LIMIT_REACHED -> 429;
      case STORE_UNAVAILABLE, ISSUER_UNAVAILABLE, OVERLOADED -> 503;
    };
  }
}
