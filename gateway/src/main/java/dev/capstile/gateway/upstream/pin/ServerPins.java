package dev.capstile.gateway.upstream.pin;

import dev.capstile.gateway.upstream.mcp.ServerDescription;
import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.store.Journal;
import dev.capstile.internal.store.StoreException;
import dev.capstile.internal.store.Transaction;
import dev.capstile.internal.tool.GatedTool;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A running gate's copy of one server's pins. The ledger is asked when the server's list or the
 * lock file changes, and while a tool differs. Safe for concurrent use.
 */
final class ServerPins {
  private static final System.Logger LOG = System.getLogger(ServerPins.class.getName());

  /** Callers that queued behind a failed commit do not each wait for another. */
  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(1);

  /** What is accepted of the server. */
  static final class Accepted {
    private final Map<String, Object> definitions;
    private final boolean anyWaiting;
    private final String label;

    /** The very objects that were found to match, so that a call costs no comparison. */
    private final Map<String, Object> matched = new ConcurrentHashMap<>();

    private Accepted(Map<String, Object> definitions, boolean anyWaiting) {
      this.definitions = definitions;
      this.anyWaiting = anyWaiting;
      this.label = JsonHash.SHA_256.of(definitions);
    }

    /** Null if the tool is new. */
    @Nullable Object definitionOf(GatedTool tool) {
      return definitions.get(PinnedServer.keyOf(tool.ownName()));
    }

    boolean matches(GatedTool tool) {
      if (!tool.definition().equals(matched.get(tool.ownName()))
          && !PinnedDefinitions.same(definitionOf(tool), tool.definition())) {
        return false;
      }
      matched.put(tool.ownName(), tool.definition());
      return true;
    }

    /** What the audit calls these pins. */
    String label() {
      return label;
    }
  }

  /** The last look at the ledger, and what it was for. It has no answer if the ledger failed. */
  private record LastRead(
      ServerDescription listing,
      @Nullable PinnedDefinitions lock,
      Optional<Accepted> answer,
      Instant at) {
    boolean isFor(ServerDescription otherListing, @Nullable PinnedDefinitions otherLock) {
      return listing.equals(otherListing) && Objects.equals(lock, otherLock);
    }

    boolean isFinal() {
      return answer.filter(accepted -> !accepted.anyWaiting).isPresent();
    }
  }

  private final PinnedServer server;
  private final Journal journal;
  private final boolean readOnly;
  private volatile @Nullable LastRead last;
  private Instant failedAt = Instant.MIN;

  ServerPins(PinnedServer server, Journal journal, boolean readOnly) {
    this.readOnly = readOnly;
    this.server = server;
    this.journal = journal;
  }

  /** The pins for this list, which are committed by the time it returns. Empty if that failed. */
  Optional<Accepted> accepted(ServerDescription listing, @Nullable PinnedDefinitions lock) {
    LastRead look = last;
    return look != null && look.isFor(listing, lock) && look.answer().isPresent()
        ? look.answer()
        : reread(listing, lock);
  }

  /** What is accepted of the server, even if it has not started. Empty if the ledger fails. */
  Map<String, Object> stored() {
    try {
      return journal.commit(ledger -> StoredPins.readOnly(ledger, server).accepted());
    } catch (StoreException _) {
      return Map.of();
    }
  }

  /** What a lock file calls the definition with this key. */
  Optional<String> lockName(String key) {
    return server.lockName(key);
  }

  /**
   * The same as {@link #accepted}, but sees all that other processes had accepted when it was
   * called.
   */
  Optional<Accepted> reread(ServerDescription listing, @Nullable PinnedDefinitions lock) {
    Instant asked = Instant.now();
    synchronized (this) {
      LastRead look = last;
      boolean sameQuestion = look != null && look.isFor(listing, lock);
      if (look != null && sameQuestion && look.at().isAfter(asked)) {
        return look.answer();
      }
      Instant now = Instant.now();
      Optional<Accepted> earlier = look != null && sameQuestion ? look.answer() : Optional.empty();
      Optional<Accepted> answer = commit(listing, lock).or(() -> earlier);
      last = new LastRead(listing, lock, answer, now);
      return answer;
    }
  }

  /** Asks the ledger again if that could change anything, and says whether it did. */
  boolean refresh(@Nullable PinnedDefinitions lock) {
    LastRead look = last;
    if (look == null || (look.isFinal() && look.isFor(look.listing(), lock))) {
      return false;
    }
    Optional<String> before = look.answer().map(Accepted::label);
    return !reread(look.listing(), lock).map(Accepted::label).equals(before);
  }

  /**
   * Withdraws the differences that this gate has reported, as {@code capstile pin} can start the
   * server and see for itself. It cannot start an editor's server, so those stay.
   */
  void release() {
    LastRead look = last;
    if (look != null && !look.isFinal() && server.followsLock() && !readOnly) {
      journal.post(ledger -> new StoredPins(ledger, server).setWaiting(Map.of()));
    }
  }

  private Optional<Accepted> commit(ServerDescription listing, @Nullable PinnedDefinitions lock) {
    if (Instant.now().isBefore(failedAt.plus(PAUSE_AFTER_FAILURE))) {
      return Optional.empty();
    }
    try {
      Map<String, Object> listed = server.definitions(listing);
      return Optional.of(journal.commit(ledger -> compare(ledger, listed, lock)));
    } catch (RuntimeException e) {
      if (failedAt.equals(Instant.MIN)) {
        LOG.log(Level.WARNING, () -> "cannot pin server " + server.name() + ": " + e.getMessage());
      }
      failedAt = Instant.now();
      return Optional.empty();
    }
  }

  /** Leaves the differences in the ledger: the process that {@code pin} starts may list others. */
  private Accepted compare(
      Transaction ledger, Map<String, Object> listed, @Nullable PinnedDefinitions lock) {
    var stored = readOnly ? StoredPins.readOnly(ledger, server) : new StoredPins(ledger, server);
    Map<String, Object> accepted = stored.use(listed, lock);
    Map<String, Object> waiting = new LinkedHashMap<>(listed);
    waiting.keySet().removeIf(key -> !PinnedServer.isTool(key) || server.lockName(key).isEmpty());
    waiting
        .entrySet()
        .removeIf(it -> PinnedDefinitions.same(it.getValue(), accepted.get(it.getKey())));
    stored.setWaiting(waiting);
    return new Accepted(accepted, !waiting.isEmpty());
  }
}
