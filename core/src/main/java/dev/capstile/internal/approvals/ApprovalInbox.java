package dev.capstile.internal.approvals;

import dev.capstile.internal.store.Approval;
import dev.capstile.internal.store.ApprovalRows;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.Journal;
import dev.capstile.internal.store.Transaction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists, answers and expires the stored requests for approval. */
public final class ApprovalInbox {

  /** What came of answering. */
  public enum Result {
    RECORDED,
    /** Someone else was first. */
    ALREADY_ANSWERED,
    /** There is no such request: it was used, has expired, or was never made. */
    GONE
  }

  private final Journal journal;

  public ApprovalInbox(Journal journal) {
    this.journal = journal;
  }

  /**
   * Some of the requests that wait for an answer.
   *
   * @param ids oldest first
   * @param total how many wait in all
   * @param requests reads them one at a time, as each may be large, and skips any answered
   *     meanwhile
   */
  public record Listing(List<String> ids, int total, Stream<Approval> requests) {}

  /**
   * Lists at most {@code limit} requests. If more wait, each agent and each of its actors gets its
   * oldest in first, so that nobody's flood hides another's request.
   */
  public Listing list(int limit) {
    List<ApprovalRows.Pending> all =
        journal.commit(
            ledger -> {
              eraseExpired(ledger);
              return ledger.approvals().pending();
            });
    Set<ApprovalRows.Pending> chosen =
        roundRobin(roundRobin(all, ApprovalRows.Pending::asker), one -> one.asker().agentId())
            .stream()
            .limit(limit)
            .collect(Collectors.toSet());
    List<String> ids = all.stream().filter(chosen::contains).map(ApprovalRows.Pending::id).toList();
    return new Listing(
        ids,
        all.size(),
        ids.stream().flatMap(id -> find(id).stream()).filter(found -> found.answer() == null));
  }

  /**
   * One page of the requests that wait, oldest first.
   *
   * @param next the cursor of the next page; null on the last
   */
  public record Page(List<Approval> requests, @Nullable String next) {}

  /**
   * At most {@code limit} requests after a cursor, which stays good when its request is answered.
   *
   * @param after null for the first page
   * @throws IllegalArgumentException if no page gave this cursor
   */
  public Page page(@Nullable String after, int limit) {
    if (after != null && !after.matches("\\d{15}-\\w+")) {
      throw new IllegalArgumentException("this is not a cursor of this list");
    }
    List<ApprovalRows.Pending> rest =
        journal.commit(ledger -> ledger.approvals().pending()).stream()
            .filter(one -> after == null || cursor(one).compareTo(after) > 0)
            .sorted(Comparator.comparing(ApprovalInbox::cursor))
            .toList();
    return new Page(
        rest.stream()
            .limit(limit)
            .flatMap(one -> find(one.id()).stream())
            .filter(found -> found.answer() == null)
            .toList(),
        rest.size() > limit ? cursor(rest.get(limit - 1)) : null);
  }

  private static String cursor(ApprovalRows.Pending request) {
    return String.format(
        Locale.ROOT, "%015d-%s", request.requestedAt().toEpochMilli(), request.id());
  }

  /** Every request that waits for an answer, oldest first, all in memory at once. */
  public List<Approval> pending() {
    return list(Integer.MAX_VALUE).requests().toList();
  }

  /** The requests that were approved and have not been used, read one at a time. */
  public Stream<Approval> approved() {
    List<String> answered =
        journal.commit(
            ledger -> {
              List<String> ids = ledger.approvals().withDetails();
              Set<String> waiting =
                  ledger.approvals().pending().stream()
                      .map(ApprovalRows.Pending::id)
                      .collect(Collectors.toSet());
              return ids.stream().filter(id -> !waiting.contains(id)).toList();
            });
    return answered.stream().flatMap(id -> find(id).stream()).filter(Approval::isApproved);
  }

  /** Reorders items so that the first of each group comes before the second of any, and so on. */
  private static <T> List<T> roundRobin(List<T> items, Function<T, Object> group) {
    Map<Object, Integer> seen = new HashMap<>();
    Map<Integer, List<T>> rounds = new TreeMap<>();
    for (T item : items) {
      int round = seen.merge(group.apply(item), 1, Integer::sum);
      rounds.computeIfAbsent(round, first -> new ArrayList<>()).add(item);
    }
    return rounds.values().stream().flatMap(List::stream).toList();
  }

  /** One request, answered or not; empty if it was used, has expired, or was never made. */
  public Optional<Approval> find(String id) {
    return journal.commit(ledger -> live(ledger, id));
  }

  private static Optional<Approval> live(Transaction ledger, String id) {
    return ledger.approvals().byId(id).filter(approval -> !approval.expiredAt(ledger.now()));
  }

  /** Answers one request. The answer waits for its caller as long as the request could have. */
  public Result answer(String id, Approval.Answer answer) {
    return journal.commit(
        ledger -> {
          Approval approval = live(ledger, id).orElse(null);
          if (approval == null) {
            return Result.GONE;
          }
          if (approval.answer() != null) {
            return Result.ALREADY_ANSWERED;
          }
          Duration ttl = Duration.between(approval.requestedAt(), approval.expiresAt());
          ledger.approvals().answer(id, answer, ledger.now().plus(ttl));
          Map<String, Object> detail = new TreeMap<>(Map.of("approvalId", id));
          if (answer.why() != null) {
            detail.put("why", answer.why());
          }
          String type = answer.approved() ? "approval_granted" : "approval_rejected";
          ledger.append(new ChainEntry.Event(type, approval.agentId(), answer.by(), detail));
          return Result.RECORDED;
        });
  }

  /** Erases some expired approvals with their arguments, and says whether more may be left. */
  public static boolean eraseExpired(Transaction ledger) {
    List<Approval> expired = ledger.approvals().expired();
    expired.forEach(approval -> expire(ledger, approval));
    return !expired.isEmpty();
  }

  /** Erases an approval whose time is up. */
  public static void expire(Transaction ledger, Approval approval) {
    if (approval.answer() != null && !approval.answer().approved()) {
      ledger.approvals().remove(approval.id());
    } else {
      withdraw(ledger, approval, "approval_expired");
    }
  }

  /** Erases an approval that was never used, and records why. */
  public static void withdraw(Transaction ledger, Approval approval, String eventType) {
    ledger.approvals().remove(approval.id());
    ledger.append(
        new ChainEntry.Event(
            eventType, approval.agentId(), "capstile", Map.of("approvalId", approval.id())));
  }
}
