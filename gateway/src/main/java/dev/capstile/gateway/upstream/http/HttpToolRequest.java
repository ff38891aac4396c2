package dev.capstile.gateway.upstream.http;

import dev.capstile.gateway.upstream.declared.PreparedRequest;
import dev.capstile.internal.json.MessageBuffer;
import dev.capstile.internal.json.OverBudget;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.service.http.HttpAnswer;
import dev.capstile.service.http.RequestFailure;
import dev.capstile.service.http.RoundTrip;
import java.io.IOException;
import java.util.function.BooleanSupplier;

/** A call of a declared tool, as one request whose response is read whole. */
record HttpToolRequest(String subject, RoundTrip trip, ResponseReader responses)
    implements PreparedRequest {

  @Override
  public boolean outlivesTimeout() {
    return true;
  }

  @Override
  public ToolReply send(BooleanSupplier mayBegin, MessageBuffer output) {
    try (trip) {
      return read(trip.send(mayBegin), output);
    } catch (IOException e) {
      return e instanceof RequestFailure failure && !failure.mayHaveArrived()
          ? new ToolReply.NotReached(subject + " was not reached: " + failure.reason())
          : new ToolReply.Lost(subject + ": " + RequestFailure.LOST, null);
    }
  }

  @Override
  public void abort() {
    trip.close();
  }

  private ToolReply read(HttpAnswer response, MessageBuffer output) throws IOException {
    try {
      byte[] body = output.readAll(response.body());
      response.finish();
      return responses.of(
          subject, response.status(), response.header("Content-Type"), body, output.memory());
    } catch (OverBudget e) {
      return responses.withoutBody(subject, response.status(), e);
    }
  }
}
