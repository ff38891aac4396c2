package dev.capstile.gateway.door.acp;

import dev.capstile.gateway.rpc.Transport;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Stands between an editor and its agent, each on a pair of streams. */
public final class AcpDoor implements AutoCloseable {
  /** Time to write the messages that are queued; only a side that does not read takes this long. */
  private static final Duration FLUSH_TIME = Duration.ofSeconds(1);

  private final SessionOpener opener;
  private final AcpConnection agent;
  private final CompletableFuture<Void> editorGone;
  private final CompletableFuture<Void> agentGone;

  /** Starts to relay. */
  public AcpDoor(AcpEnvironment host, LaunchFlags flags, Transport toEditor, Transport toAgent) {
    // The agent's output is held back while the editor does not read. What goes to the agent is
    // queued, so that the thread which reads it never waits for it to read.
    var editor = new AcpConnection("the editor", toEditor, Runnable::run);
    agent =
        new AcpConnection(
            "the agent",
            toAgent,
            Executors.newSingleThreadExecutor(
                Thread.ofPlatform().daemon().name("acp-writer").factory()));
    var sessions = new AcpSessions(flags.sharedMcp());
    opener =
        new SessionOpener(
            editor,
            agent,
            sessions,
            host,
            flags,
            toAgent instanceof AgentSandbox sandbox ? sandbox : null);
    editorGone = start("acp-editor", new EditorMessages(editor, agent, sessions, opener)::read);
    agentGone =
        start(
            "acp-agent",
            new AgentMessages(editor, agent, sessions, host.gate(), flags.identity())::read);
  }

  /**
   * Returns when either side has gone, and all that the editor sent has been handed on. From then
   * on no call passes.
   *
   * @return whether it was the editor that went
   */
  public boolean awaitEnd() {
    CompletableFuture.anyOf(editorGone, agentGone).join();
    boolean editorLeft = editorGone.isDone();
    opener.endAll();
    agent.awaitWritten(FLUSH_TIME);
    return editorLeft;
  }

  /** Call this once the agent has been ended. Its last answers are relayed, and the rest fail. */
  @Override
  public void close() {
    agentGone.copy().completeOnTimeout(null, FLUSH_TIME.toMillis(), TimeUnit.MILLISECONDS).join();
    giveUp();
    opener.close();
  }

  /** Fails every request that the agent has not answered, and ends every turn. */
  public void giveUp() {
    agent.giveUp();
    opener.endAll();
  }

  private static CompletableFuture<Void> start(String name, Runnable reading) {
    return CompletableFuture.runAsync(reading, Thread.ofPlatform().daemon().name(name)::start);
  }
}
