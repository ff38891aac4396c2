package dev.capstile.gateway.door.hook;

import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.tool.GatedTool;
import java.nio.file.Path;
import java.util.Optional;

/** What the hook door needs from the program around it. */
public interface HookEnvironment {
  /**
   * The caller in one of the client's sessions, with the project's folder as {@code call.cwd}.
   *
   * @throws Refusal if it is held to a task that cannot start
   */
  Identity caller(String session) throws Refusal;

  /** One of the client's tools, whose relative paths start at {@code folder}. */
  GatedTool tool(String name, Path folder);

  /**
   * Whether the event's tool comes from an MCP server that is this gate, for this caller. The call
   * then passes the gate there. A name alone must never be enough.
   */
  boolean isGatedOverMcp(HookEvent event);

  /** Whether a person is at the client, and may answer an {@code ask} in its prompt. */
  boolean personMayAnswer();

  /** Whether that person is one whom this request may be put to. */
  boolean mayAnswer(String approvalId);

  /** Records that this person said yes. */
  void approve(Approval request);

  /** Whether the user has chosen that a call which passes skips the client's own prompt. */
  boolean skipsPrompts();

  /** Why the client's settings, as they are on disk now, would not run the hooks. */
  Optional<String> whyHooksAreOff();
}
