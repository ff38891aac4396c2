package dev.capstile.internal.pipeline;

import dev.capstile.call.Outcome;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.mapping.ToolLabels;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.sessions.CallFlow;
import dev.capstile.internal.sessions.SessionKey;
import dev.capstile.internal.sessions.SessionState;
import dev.capstile.internal.sessions.StoredSession;
import dev.capstile.internal.sessions.TrustedValues;
import dev.capstile.internal.store.SessionRow;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.StoreException;
import dev.capstile.internal.store.Transaction;
import dev.capstile.internal.text.FieldText;
import dev.capstile.internal.tool.GatedTool;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Records what happens to a session outside a call's first commit. For an agent without {@code
 * after_untrusted} it does nothing. Safe for concurrent use; a failing ledger makes it throw {@link
 * StoreException}.
 */
public final class SessionRecorder {
  private static final System.Logger LOG = System.getLogger(SessionRecorder.class.getName());

  /** A person may leave the client's own prompt open for this long. */
  private static final Duration ANNOUNCED_FOR = Duration.ofHours(4);

  /** Longer than a client keeps a scheduled prompt. */
  private static final Duration SCHEDULED_FOR = Duration.ofDays(30);

  private static final int MAX_REMEMBERED = 10_000;

  private record Mark(SessionKey session, boolean untrusted, boolean isPrivate) {}

  private final Store store;
  private final Supplier<ConfigSnapshot> config;

  /**
   * Until when each mark is sure to be stored, so that a quick series of reads needs one commit.
   */
  private final Map<Mark, Instant> committed = new ConcurrentHashMap<>();

  SessionRecorder(Store store, Supplier<ConfigSnapshot> config) {
    this.store = store;
    this.config = config;
  }

  /** Takes words that a person wrote. No door may pass anything that an agent chose. */
  public void addPrompt(Identity caller, String prompt) {
    change(
        caller,
        SessionKey.of(caller, null),
        (session, ledger) ->
            session.change(ledger, caller.agentId(), state -> state.withPrompt(prompt)));
  }

  /**
   * Notes words that an agent gives a tool, such as a scheduler, which may come back as a prompt.
   */
  public void noteAgentsPrompt(Identity caller, String words) {
    if (isFollowed(caller)) {
      String hash = promptHash(words);
      store
          .journal()
          .run(ledger -> ledger.announcedCalls().add(hash, "", ledger.now().plus(SCHEDULED_FOR)));
    }
  }

  /**
   * As {@link #addPrompt}, unless {@link #noteAgentsPrompt} has seen these words in any session.
   */
  public void addPromptUnlessAgents(Identity caller, String prompt) {
    String hash = promptHash(prompt);
    if (isFollowed(caller)
        && store.journal().commit(ledger -> ledger.announcedCalls().sessionOf(hash).isEmpty())) {
      addPrompt(caller, prompt);
    }
  }

  /** Marks the session for a result that did not pass the gate. */
  public void markUntrusted(Identity caller, String tool) {
    CallFlow flow = CallFlow.ofResult(FieldText.clip(tool), ToolLabels.NONE);
    change(
        caller,
        SessionKey.of(caller, null),
        (session, ledger) -> session.noteReading(ledger, caller.agentId(), flow, ""));
  }

  /**
   * Notes that a hooked session is about to make a call through the MCP door, which cannot tell
   * sessions apart. Clients rename tools, so the call is known by its arguments.
   */
  public void announce(Identity caller, Map<String, @Nullable Object> args) {
    if (isFollowed(caller)) {
      String hash = callHash(caller, args);
      String session = SessionKey.of(caller, null).own();
      store
          .journal()
          .run(
              ledger ->
                  ledger.announcedCalls().add(hash, session, ledger.now().plus(ANNOUNCED_FOR)));
    }
  }

  /**
   * Ends an announced call. If the MCP door never took it for this session's, its result is
   * untrusted.
   */
  public void settleAnnounced(Identity caller, String tool, Map<String, @Nullable Object> args) {
    if (isFollowed(caller)) {
      String hash = callHash(caller, args);
      String session = SessionKey.of(caller, null).own();
      if (store.journal().commit(ledger -> ledger.announcedCalls().remove(hash, session))) {
        markUntrusted(caller, tool);
      }
    }
  }

  /** Starts a session with the state of the one whose conversation it copies. */
  public void fork(Identity original, Identity copy) {
    String id = SessionKey.of(copy, null).own();
    change(
        original,
        SessionKey.of(original, null),
        (session, ledger) -> {
          SessionRow row = session.read(ledger.sessions()).row();
          ledger.sessions().put(row.as(id, row.endsAt()));
        });
  }

  /** Erases a session's prompts and known values. If the ledger fails, they go when it expires. */
  public void end(Identity caller, @Nullable String mcpSession) {
    try {
      change(caller, SessionKey.of(caller, mcpSession), StoredSession::end);
    } catch (StoreException e) {
      LOG.log(
          System.Logger.Level.WARNING, () -> "a session's end was not recorded: " + e.getMessage());
    }
  }

  /** The request's session as last committed. */
  public SessionState stateOf(Request request) {
    return isFollowed(request.identity())
        ? new StoredSession(request.sessionKey(), store.hash()).read(store.sessions())
        : SessionState.NEW;
  }

  /** The state of a call's session as last committed. */
  SessionState stateOf(ReceivedCall call) {
    return new StoredSession(call.sessionKey(), store.hash()).read(store.sessions());
  }

  /** Gives a call from a local MCP client the session whose hook has announced it, if one has. */
  ReceivedCall locate(ReceivedCall call) {
    Identity caller = call.identity();
    if (call.request().door() != Door.MCP || caller.credential() != null || !isFollowed(caller)) {
      return call;
    }
    String hash = callHash(caller, call.call().args());
    return store
        .journal()
        .commit(
            ledger -> {
              Optional<String> session = ledger.announcedCalls().sessionOf(hash);
              session.ifPresent(id -> ledger.announcedCalls().remove(hash, id));
              return session.map(call::inSession).orElse(call);
            });
  }

  /** Marks the session of a plain read, before the tool can say anything. */
  void beforeRead(AuthorizedCall call) {
    SessionVerdict judged = call.session();
    if (judged == null || !judged.flow().marksSession()) {
      return;
    }
    var mark =
        new Mark(judged.session().key(), judged.flow().untrusted(), judged.flow().isPrivate());
    Instant now = store.clock().instant();
    if (now.isBefore(committed.getOrDefault(mark, Instant.MIN))) {
      return;
    }
    String agentId = call.received().identity().agentId();
    commit(
        judged.session().key(),
        (session, ledger) -> session.noteReading(ledger, agentId, judged.flow(), call.id()));
    if (committed.size() >= MAX_REMEMBERED) {
      committed.clear();
    }
    committed.put(mark, now.plus(StoredSession.REMEMBERED_FOR));
  }

  /**
   * Makes a result's trusted fields known. If the ledger fails they stay unknown, which is safe.
   */
  void afterResult(Admission.Ended ended) {
    GatedTool tool = ended.call().tool();
    ReceivedCall call = ended.call().received();
    Object result =
        switch (ended.outcome()) {
          case Outcome.Success success -> success.result();
          case Outcome.Replayed replayed when !replayed.failed() -> replayed.result();
          default -> null;
        };
    if (tool == null
        || result == null
        || tool.mapping().labels().trustedFields().isEmpty()
        || !isFollowed(call.identity())) {
      return;
    }
    var values =
        TrustedValues.of(
            tool.mapping().labels().trustedFields(), result, tool.mcpResults(), call.call().args());
    try {
      commit(
          call.sessionKey(),
          (session, ledger) -> session.learn(ledger, call.identity().agentId(), values, call.id()));
    } catch (StoreException e) {
      LOG.log(
          System.Logger.Level.WARNING,
          () -> call.id() + "'s trusted fields were not recorded: " + e.getMessage());
    }
  }

  private void change(
      Identity caller, SessionKey key, BiConsumer<StoredSession, Transaction> work) {
    if (isFollowed(caller)) {
      commit(key, work);
    }
  }

  private void commit(SessionKey key, BiConsumer<StoredSession, Transaction> work) {
    var session = new StoredSession(key, store.hash());
    store.journal().run(key.locks(), ledger -> work.accept(session, ledger));
  }

  private String callHash(Identity caller, Map<String, @Nullable Object> args) {
    return store.hash().of(List.of(caller.agentId(), args));
  }

  private String promptHash(String words) {
    return store.hash().of(words.strip());
  }

  private boolean isFollowed(Identity caller) {
    return config.get().policy().afterUntrusted(caller.agentId()) != Verdict.ALLOW;
  }
}
