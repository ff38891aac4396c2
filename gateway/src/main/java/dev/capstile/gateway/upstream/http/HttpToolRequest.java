package dev.capstile.gateway.upstream.http;

import dev.capstile.gateway.upstream.declared.PreparedRequest;
import dev.capstile.internal.json.MessageBuffer;
import dev.capstile.internal.json.OverBudget;
import dev.capstile.internal.tool.ToolReply;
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
      trip.connect();
      return mayBegin.getAsBoolean() ? exchange(output) : notReached("the call was given up");
    } catch (IOException e) {
      return notReached(RoundTrip.whyNotConnected(e));
    }
  }

  @Override
  public void abort() {
    trip.close();
  }

  private ToolReply exchange(MessageBuffer output) {
    try {
      RoundTrip.Response response = trip.exchange();
      try {
        byte[] body = output.readAll(response.body());
        response.finish();
        return responses.of(
            subject, response.status(), response.header("Content-Type"), body, output.memory());
      } catch (OverBudget e) {
        return responses.withoutBody(subject, response.status(), e);
      }
    } catch (IOException e) {
      return new ToolReply.Lost(subject + ": " + RoundTrip.LOST, null);
    }
  }

  private ToolReply notReached(String why) {
    return new ToolReply.NotReached(subject + " was not reached: " + why);
  }
}
