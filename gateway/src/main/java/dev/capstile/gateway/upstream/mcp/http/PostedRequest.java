package dev.capstile.gateway.upstream.mcp.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.rpc.MessageReader;
import dev.capstile.gateway.rpc.RpcException;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.gateway.rpc.TransportEvent;
import dev.capstile.gateway.upstream.http.ResponseReader;
import dev.capstile.gateway.upstream.oauth.Authorizer;
import dev.capstile.gateway.upstream.oauth.SignInException;
import dev.capstile.internal.json.MemoryBudget;
import dev.capstile.internal.json.MessageBuffer;
import dev.capstile.internal.json.OverBudget;
import dev.capstile.internal.tool.RejectionCodes;
import dev.capstile.service.http.HttpAnswer;
import dev.capstile.service.http.RequestFailure;
import dev.capstile.service.http.RoundTrip;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One request and all that comes back on its stream. It is posted again only if it did not run. */
final class PostedRequest {
  /** As many as the official clients make. Only the stream is asked for again, never the work. */
  private static final int MAX_FAILED_RESUMES = 2;

  /** The error with which servers that copied the SDK's examples say "no such session". */
  private static final int NO_SESSION = -32000;

  /** How servers that do not answer 404 say that they have forgotten a session. */
  private static final Pattern SESSION_GONE =
      Pattern.compile(
          "(?i)(?:no valid|invalid|unknown|expired) session|server not initialized"
              + "|session(?: id)? (?:not found|(?:has )?expired)");

  /** Room for an error's words; the rest of a body is not searched for them. */
  private static final int MAX_SEARCHED = 1024;

  private static final String SESSION_ENDED = "its session has ended";

  private enum State {
    WAITING,
    BEGUN,
    WITHDRAWN
  }

  private final RpcMessage.Request request;
  private final MemoryBudget.Reservation memory;
  private final HttpSession session;
  private final TransportEventQueue eventQueue;
  private final BooleanSupplier openSharedStream;
  private final StreamCursor cursor = new StreamCursor();
  private final AtomicReference<State> state = new AtomicReference<>(State.WAITING);
  private final Authorizer.Attempt signIn;
  private boolean postAgain;
  private boolean answered;

  PostedRequest(
      RpcMessage.Request request,
      MemoryBudget.Reservation memory,
      HttpSession session,
      TransportEventQueue eventQueue,
      BooleanSupplier openSharedStream) {
    this.request = request;
    this.memory = memory;
    this.session = session;
    this.eventQueue = eventQueue;
    this.openSharedStream = openSharedStream;
    this.signIn = session.authorizer().attempt();
  }

  /** Whether the request will never leave. */
  boolean withdraw() {
    return state.compareAndExchange(State.WAITING, State.WITHDRAWN) != State.BEGUN;
  }

  /** Hands over exactly one answer or reason for none, unless the thread is interrupted. */
  void run() throws InterruptedException {
    try {
      do {
        postAgain = false;
        post();
      } while (postAgain);
      resume();
      fail("the connection closed before an answer came");
    } catch (EventReader.TooLarge e) {
      fail(OverBudget.overLimit().about("its answer"));
    } catch (SignInException e) {
      fail(requireNonNull(e.getMessage()));
    } catch (RuntimeException | OutOfMemoryError e) {
      fail("the gateway failed with " + e.getClass().getSimpleName());
    }
  }

  private void post() throws EventReader.TooLarge, SignInException, InterruptedException {
    try (RoundTrip trip = session.post(request, signIn.headers())) {
      read(trip.send(this::begin));
    } catch (EventReader.TooLarge e) {
      throw e;
    } catch (IOException e) {
      if (e instanceof RequestFailure failure && !failure.mayHaveArrived()) {
        end(new RpcResponse.Unsent(session.isOver() ? SESSION_ENDED : failure.reason()));
      } else if (!canResume()) {
        fail(RequestFailure.LOST);
      }
    }
  }

  private boolean begin() {
    return !session.isOver()
        && state.compareAndExchange(State.WAITING, State.BEGUN) != State.WITHDRAWN;
  }

  private void resume() throws EventReader.TooLarge, InterruptedException {
    for (int failures = 0; canResume() && failures < MAX_FAILED_RESUMES; ) {
      cursor.pause(failures++);
      try (RoundTrip trip = session.get(cursor)) {
        HttpAnswer response = trip.send();
        if (HttpSession.isEventStream(response)) {
          failures = 0;
          readEvents(response);
        }
      } catch (EventReader.TooLarge e) {
        throw e;
      } catch (IOException _) {
        // Counted above.
      }
    }
  }

  private boolean canResume() {
    return !answered && session.isStateful() && cursor.canResume();
  }

  private void read(HttpAnswer response) throws IOException, SignInException, InterruptedException {
    if (session.sharesOneStream() && response.status() / 100 == 2) {
      answered = true; // The answer is the shared stream's to hand over.
      response.finish();
      return;
    }
    if (HttpSession.isEventStream(response)) {
      readEvents(response);
      return;
    }
    byte[] start = response.body().readNBytes(MAX_SEARCHED);
    RpcMessage message = readWhole(start, response.body());
    response.finish();
    int status = response.status();
    String said = "it answered with status " + status;
    if (status / 100 == 2) {
      if (message != null) {
        take(message, response);
      }
      fail(said + ", but not with an answer in JSON-RPC");
    } else if (!ResponseReader.isRefusal(status)) {
      fail(said);
    } else if (mayBeOlderTransport(status, message) && openSharedStream.getAsBoolean()) {
      postAgain = true;
    } else if ((session.hasId() || session.sharesOneStream())
        && endsSession(status, message, start)) {
      session.lose();
      end(new RpcResponse.Unsent(SESSION_ENDED));
    } else if (hasAnotherToken(session.takeStreamRefusal().orElse(response))) {
      postAgain = true;
    } else if (!(message instanceof RpcMessage.Failure failure)) {
      end(new RpcResponse.Unsent(said + advice(status)));
    } else if (isMine(failure.id())
        && (!RejectionCodes.byStatus(status)
            || RejectionCodes.byError(failure.code(), failure.text()))) {
      take(failure, response);
    } else {
      // The status proves that nothing ran, although the error's code alone would leave a doubt.
      String data = failure.data().isMissingNode() ? "" : " " + failure.data();
      end(new RpcResponse.Unsent(said + " (" + failure.text() + data + ")" + advice(status)));
    }
  }

  private boolean hasAnotherToken(HttpAnswer response)
      throws SignInException, InterruptedException {
    if (response.status() != 401 && response.status() != 403) {
      return false;
    }
    // Nothing ran, so a caller who gives up while the token is renewed is left in no doubt.
    state.set(State.WAITING);
    return signIn.refused(
        response.status(), String.join(", ", response.headers("WWW-Authenticate")));
  }

  private @Nullable RpcMessage readWhole(byte[] start, InputStream rest) throws IOException {
    try (var message = new MessageReader(memory.caller())) {
      message.write(start, 0, start.length);
      byte[] part = new byte[8192];
      for (int length; (length = rest.read(part)) >= 0; ) {
        message.write(part, 0, length);
        if (message.size() > MessageBuffer.MAX_SKIPPED) {
          throw new EventReader.TooLarge();
        }
      }
      RpcMessage whole = message.finish();
      message.handOver(whole, _ -> memory);
      return whole;
    }
  }

  private void readEvents(HttpAnswer response) throws IOException, InterruptedException {
    var events = new EventReader(response.body(), memory, cursor::note);
    for (RpcMessage message; !answered && (message = events.next()) != null; ) {
      take(message, response);
    }
    response.finish();
  }

  /** A stream may answer only its own request. */
  private void take(RpcMessage message, HttpAnswer response) throws InterruptedException {
    switch (message) {
      case RpcMessage.Request _, RpcMessage.Notification _ ->
          eventQueue.put(new TransportEvent.During(request.id().longValue(), message));
      case RpcMessage.Result result when isMine(result.id()) -> {
        if (request.method().equals(Mcp.INITIALIZE)) {
          session.begin(response, result.value());
        }
        end(result);
      }
      case RpcMessage.Failure failure when isMine(failure.id()) -> end(failure);
      case RpcMessage.Unreadable input when input.reply() && isMine(input.error().id()) ->
          end(input.answer());
      case RpcMessage.Unreadable input when input.reply() ->
          fail("its answer is unreadable: " + input.error().text());
      case RpcMessage.Unreadable question when !question.error().id().isNull() ->
          eventQueue.put(new TransportEvent.During(request.id().longValue(), question));
      case RpcMessage.Batch(var messages) -> {
        for (RpcMessage member : messages) {
          take(member, response);
        }
      }
      case RpcMessage.Result _, RpcMessage.Failure _, RpcMessage.Unreadable _ -> {}
    }
  }

  private boolean isMine(JsonNode id) {
    return id.canConvertToLong() && id.longValue() == request.id().longValue();
  }

  /** The specification's test for a server that has only HTTP+SSE. */
  private boolean mayBeOlderTransport(int status, @Nullable RpcMessage message) {
    return request.method().equals(Mcp.INITIALIZE)
        && !session.sharesOneStream()
        && List.of(400, 404, 405).contains(status)
        && !(message instanceof RpcMessage.Failure failure && isMine(failure.id()));
  }

  /** The request is sent again on a new session, so an error that a tool threw must not count. */
  private boolean endsSession(int status, @Nullable RpcMessage message, byte[] start) {
    RpcMessage.Failure error = message instanceof RpcMessage.Failure failure ? failure : null;
    boolean mine = error != null && isMine(error.id());
    if (error != null && mine && error.code() == RpcException.INTERNAL_ERROR) {
      return false;
    }
    boolean unrun = error == null || !mine || RejectionCodes.byError(error.code(), error.text());
    return status == 404
        || (status == 400 && error != null && !mine && error.code() == NO_SESSION)
        || (List.of(400, 401, 410).contains(status)
            && SESSION_GONE.matcher(new String(start, UTF_8)).find())
        || (List.of(400, 410).contains(status) && unrun && session.refusesPingWith(status));
  }

  private static String advice(int status) {
    return switch (status) {
      case 301, 307, 308 -> ", and that redirect is not followed; check its url";
      case 401, 403 -> "; check the credential in its headers";
      case 404, 405 -> "; check that its url is an MCP endpoint";
      case 429 -> "; send the same call again later";
      default -> "";
    };
  }

  private void fail(String why) throws InterruptedException {
    end(withdraw() ? new RpcResponse.Unsent(why) : new RpcResponse.Missing(why));
  }

  private void end(RpcResponse why) throws InterruptedException {
    end(new TransportEvent.Unanswered(request.id().longValue(), why));
  }

  private void end(TransportEvent last) throws InterruptedException {
    if (!answered) {
      answered = true;
      eventQueue.put(last);
    }
  }
}
