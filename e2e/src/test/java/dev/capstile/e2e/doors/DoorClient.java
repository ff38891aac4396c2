package dev.capstile.e2e.doors;

import dev.capstile.call.Call;
import tools.jackson.databind.JsonNode;

/** A client of one door, for the agent {@link #AGENT} bound to {@link #WORKSPACE}. */
interface DoorClient extends AutoCloseable {
  String AGENT = "clerk";
  String WORKSPACE = "acme";

  /**
   * Makes the call and returns the whole answer. Asserts only what is this door's own, such as a
   * status. May be entered again while a call is at the tool.
   */
  JsonNode call(Call call, ExpectedOutcome expected) throws Exception;

  /** As {@link #call}, in a new run of a task that takes no parameters. */
  JsonNode callInRun(String task, Call call, ExpectedOutcome expected) throws Exception;

  @Override
  default void close() {}
}
