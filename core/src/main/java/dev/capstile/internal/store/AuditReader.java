package dev.capstile.internal.store;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads and checks the audit. It changes no entry and never makes a commit wait. Any method, and
 * any method of a listing, may throw {@link StoreException}.
 */
public interface AuditReader {

  /** The calls in the order of their first entries, each with its latest outcome. */
  AuditPages<AuditedCall> calls(AuditFilter filter);

  /** One call, with its latest outcome. */
  Optional<AuditedCall> call(String callId);

  /** The calls of one session that were let through and still wait for a report, newest first. */
  List<AuditedCall> awaitingReport(String agentId, String sessionId);

  /**
   * The calls that have an outcome, in the order in which they got it. A call whose outcome is
   * overridden moves to the end, so whoever follows the listing sees it again.
   */
  AuditPages<AuditedCall> endedCalls(AuditFilter filter);

  /** The events, oldest first. Of the filter, only the agent, the actor and the times apply. */
  AuditPages<AuditedEvent> events(AuditFilter filter);

  /**
   * Every event, and every outcome that a call has had, at the position of the entry that recorded
   * it. Unlike those of the other listings, a row never changes or moves.
   */
  AuditPages<AuditRow> everything(AuditFilter filter);

  /** The last entry that was pruned from each chain. */
  AuditCursor pruned();

  /**
   * The events of one request for approval or one call, oldest first.
   *
   * @param member {@code approvalId} or {@code callId}, which leads the detail of such events
   */
  List<AuditedEvent> eventsOf(String member, String id);

  /** Counts and searches over many calls. */
  CallHistory history();

  /**
   * Checks every chain, in constant memory, and holds it against the checkpoints.
   *
   * @param checkpoints JSON objects as {@link #sign} wrote them; perhaps none
   * @param archives files as {@link #export} wrote them, in any order, which must join the ledger
   */
  Verification verify(
      List<Map<String, @Nullable Object>> checkpoints,
      List<Path> archives,
      ProgressListener progress);

  /** Verifies what is in the ledger. */
  default Verification verify(
      List<Map<String, @Nullable Object>> checkpoints, ProgressListener progress) {
    return verify(checkpoints, List.of(), progress);
  }

  /** Verifies with nobody watching. */
  default Verification verify(List<Map<String, @Nullable Object>> checkpoints) {
    return verify(checkpoints, ProgressListener.NONE);
  }

  /**
   * Copies to a new file the entries from the last prune up to a time, or up to a call that is
   * running or unknown. The file appears verified and synced, or not at all, as with no entries.
   */
  ArchiveResult export(Instant before, Path archive, ProgressListener progress);

  /** A checkpoint of these heads, as one line of JSON. Makes the ledger's key on first use. */
  String sign(Verification.Intact verified);
}
