package dev.capstile.internal.tool;

import dev.capstile.call.Call;
import dev.capstile.internal.call.Refusal;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sends a call to a tool. Only the harness may call this, and only after its checks. */
@FunctionalInterface
public interface ToolRunner {

  /**
   * Sends the call once, never again by itself, and waits for the answer at most the tool's
   * timeout. An exception counts as {@link ToolReply.Lost}.
   */
  ToolReply run(ToolInvocation invocation) throws Exception;

  /** Whether this exception from {@link #run} proves that the tool changed nothing. */
  default boolean hadNoEffect(Exception thrown) {
    return false;
  }

  /** Whether the tool gets only the arguments that the gate sends, so that some may be left out. */
  default boolean relaysArguments() {
    return false;
  }

  /** Whether its schema was worked out by the gate, and so says nothing of what the tool knows. */
  default boolean hasDerivedSchema() {
    return false;
  }

  /** Where the host that this call connects to has been found; empty if it was not looked up. */
  default List<InetAddress> addresses() {
    return List.of();
  }

  /** Refuses every call, if nobody has accepted the tool's present definition. */
  default void requireAccepted() throws Refusal {}

  /**
   * Refuses arguments that this tool cannot be sent, before anything is decided. Has no effect.
   *
   * @param call the call as the caller sent it, with its fields filled in
   * @param resolved the arguments as the tool would get them
   */
  default void check(Call call, Map<String, @Nullable Object> resolved) throws Refusal {}
}
