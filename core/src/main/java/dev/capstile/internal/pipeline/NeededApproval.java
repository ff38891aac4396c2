package dev.capstile.internal.pipeline;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.internal.approvals.ApprovalDetails;
import dev.capstile.internal.approvals.OriginalCall;
import dev.capstile.internal.approvals.ReplacedFile;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.rules.run.ActiveRun;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.store.ApprovalRows;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The approval that a call needs, worked out before the commit to keep that short. */
final class NeededApproval {

  /** An approval is good for exactly this caller, call and set of resources. */
  final String binding;

  /** The bindings that version 0.1.0 may have stored for the same call. */
  final List<String> formerBindings;

  /** The same for the preview's hash. */
  private final List<String> formerPreviewHashes;

  /** Null if the tool has no preview, or has not been asked for it yet. */
  final @Nullable String previewHash;

  /** Null if the call is too large to show. */
  final @Nullable String details;

  NeededApproval(AuthorizedCall call, Instant now) {
    ReceivedCall received = call.received();
    binding = binding(call, received.comparableArgsHash());
    formerBindings =
        received.formerHashes(received.request().call().args()).stream()
            .map(argsHash -> binding(call, argsHash))
            .toList();
    Object preview = received.waited().preview();
    previewHash = preview == null ? null : received.ledgerHash().of(preview);
    formerPreviewHashes = preview == null ? List.of() : received.formerHashes(preview);
    ReplacedFile replaced = Overwrites.replacedBy(call, now).orElse(null);
    details =
        details(call, replaced, preview)
            .or(
                () ->
                    details(
                        call,
                        replaced,
                        preview == null ? null : "(the preview is too large to keep)"))
            .orElse(null);
  }

  /** The stored approval for this call, if there is one. */
  Optional<Approval> findIn(ApprovalRows approvals) {
    return Stream.concat(Stream.of(binding), formerBindings.stream())
        .flatMap(each -> approvals.byBinding(each).stream())
        .findFirst();
  }

  /** Whether the approver saw the preview that the tool gives now. */
  boolean hasPreviewOf(Approval approval) {
    String shown = approval.previewHash();
    return Objects.equals(shown, previewHash)
        || (shown != null && formerPreviewHashes.contains(shown));
  }

  private static String binding(AuthorizedCall call, String argsHash) {
    Identity identity = call.received().identity();
    // A run with a token is a caller of its own. One without ends with its process; an approval
    // must not.
    String run = identity.credential() == null ? null : identity.bound().get(Field.RUN_ID);
    String document = call.received().call().get(Field.DOCUMENT_ID);
    String binding =
        WriteIdentity.ofCaller(
            call.received(), run, call.tool().name(), argsHash, document, call.needs());
    // After an edit of the approvers, an answer given under the earlier rule no longer counts.
    List<List<String>> approvers = call.decision().approvers();
    return approvers.isEmpty() ? binding : JsonHash.SHA_256.of(List.of(binding, approvers));
  }

  private static Optional<String> details(
      AuthorizedCall call, @Nullable ReplacedFile replaced, @Nullable Object preview) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    call.received().call().fields().forEach((field, value) -> fields.put(field.jsonName(), value));
    List<String> asked =
        call.decision().rulings().stream()
            .filter(ruling -> ruling.verdict() == Verdict.ASK)
            .map(ruling -> ruling.need().toString())
            .toList();
    ActiveRun run = call.received().identity().run();
    return new ApprovalDetails(
            call.tool().name(),
            call.resolved().args(),
            fields,
            run == null ? null : run.nearestTask(),
            call.decision().approvers(),
            call.needs(),
            asked.isEmpty() ? call.needs() : asked,
            call.whySessionAsks(),
            preview,
            replaced,
            call.tool().mcpResults(),
            original(call))
        .encode();
  }

  private static @Nullable Map<String, @Nullable Object> original(AuthorizedCall call) {
    ReceivedCall received = call.received();
    if (received.request().door() != Door.JAVA) {
      return null;
    }
    Call made =
        received.hasOwnKey() ? received.call() : received.call().with(Field.IDEMPOTENCY_KEY, null);
    return new OriginalCall(received.identity(), made).json(call.resolved().args());
  }
}
