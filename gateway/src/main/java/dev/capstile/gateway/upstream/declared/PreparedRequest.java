package dev.capstile.gateway.upstream.declared;

import dev.capstile.internal.json.MessageBuffer;
import dev.capstile.internal.tool.ToolReply;
import java.util.function.BooleanSupplier;

/** One call that is ready to be sent, once. */
public interface PreparedRequest {
  /** Who is called, as a message's subject. */
  String subject();

  /**
   * Sends the call, and waits for the answer until it comes or {@link #abort} is called.
   *
   * @param mayBegin asked once, just before anything could reach the tool; false forbids that
   * @param output takes what the tool sends back
   */
  ToolReply send(BooleanSupplier mayBegin, MessageBuffer output) throws InterruptedException;

  /** Makes {@link #send} end soon. Any thread may call this, at any time. */
  void abort();

  /** Whether the tool is left to work after its timeout, so that its answer can still come. */
  boolean outlivesTimeout();
}
