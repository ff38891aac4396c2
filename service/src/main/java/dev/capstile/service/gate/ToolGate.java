package dev.capstile.service.gate;

import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.pipeline.CallResult;
import dev.capstile.internal.pipeline.ExternalCalls;
import dev.capstile.internal.pipeline.Permission;
import dev.capstile.internal.pipeline.Request;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The part of the gate that serves tools to one who is known already. Safe for concurrent use. */
public interface ToolGate {

  /** Takes a call down the one path. Never throws for anything that a caller can send. */
  CallResult run(Request request);

  /** See {@link Pipeline#begin}. */
  Permission begin(Request request, Duration deadline);

  /** See {@link Pipeline#finish}. */
  void finish(String callId, ExternalCalls.Report report);

  /**
   * Records and answers a call that a door could not read.
   *
   * @param toolName empty if even that could not be read
   */
  Outcome refuse(Door door, Identity identity, String toolName, Refusal refusal);

  /** The tools that this caller could use with some arguments. */
  List<ListedTool> toolsFor(Identity identity);

  /** Whether the call would pass or be asked, so that a list may show it. Records nothing. */
  boolean couldAllow(Identity identity, Call call);

  /**
   * Calls {@code listener} whenever the policy or a server's tools have changed.
   *
   * @return ends the subscription
   */
  Runnable onChange(Runnable listener);

  /** A tool as MCP lists it, less its name, whoever may use it. It is not for showing. */
  Optional<Map<String, @Nullable Object>> definition(String toolName);
}
