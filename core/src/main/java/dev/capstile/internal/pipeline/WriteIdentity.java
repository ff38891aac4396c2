package dev.capstile.internal.pipeline;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.internal.json.CanonicalJson;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.mapping.RetrySettings;
import dev.capstile.internal.store.IntentRecord;
import dev.capstile.internal.writes.StoredAuthorization;
import dev.capstile.internal.writes.WriteFingerprint;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Describes a write in the terms by which it is told from others. */
final class WriteIdentity {
  /** 128 bits: no two callers collide, even on purpose, and the index stays small. */
  private static final int HASH_DIGITS = 32;

  /** A collision of these can only end a retry's match early, at odds of one in 2^64. */
  private static final int RESOURCE_DIGITS = 16;

  /** A write's own resources come before those of a subtree, and they are what matters here. */
  private static final int MAX_RESOURCES = 100;

  private WriteIdentity() {}

  static WriteFingerprint fingerprint(AuthorizedCall call) {
    ReceivedCall received = call.received();
    return new WriteFingerprint(
        withCaller(received, call.tool().name(), received.call().get(Field.DOCUMENT_ID)),
        received.ledgerHash().keyId(),
        received.comparableArgsHash(),
        () -> received.formerHashes(received.request().call().args()));
  }

  static IntentRecord.Write describe(
      AuthorizedCall call, WriteFingerprint fingerprint, Instant now) {
    ReceivedCall received = call.received();
    Call contract = received.call();
    // Two callers who both chose the key 1 must not meet at the tool.
    String key = ofCaller(received, requireNonNull(contract.get(Field.IDEMPOTENCY_KEY)));

    return new IntentRecord.Write(
        received.hasOwnKey() ? key : null,
        fingerprint.text(),
        requireNonNull(contract.get(Field.SESSION_ID)),
        key,
        dedupe(call, now),
        resources(call),
        new StoredAuthorization(
                call.resolved().needs(),
                call.conditions(),
                StoredAuthorization.hashOf(contract.get(Field.ACTOR_ID)))
            .encode(),
        List.of());
  }

  /** A hash of the caller and more. */
  static String ofCaller(ReceivedCall received, @Nullable Object... more) {
    return JsonHash.SHA_256.of(withCaller(received, more)).substring(0, HASH_DIGITS);
  }

  private static List<@Nullable Object> withCaller(
      ReceivedCall received, @Nullable Object... more) {
    List<@Nullable Object> parts = new ArrayList<>();
    parts.add(received.identity().agentId());
    parts.add(received.call().get(Field.ACTOR_ID));
    parts.add(received.call().get(Field.WORKSPACE_ID));
    Collections.addAll(parts, more);
    return parts;
  }

  private static IntentRecord.@Nullable Dedupe dedupe(AuthorizedCall call, Instant now) {
    RetrySettings.Dedupe dedupe = call.tool().mapping().retries().dedupe();
    if (dedupe == null) {
      return null;
    }
    List<@Nullable Object> parts = new ArrayList<>(List.of(call.tool().name()));
    for (String name : new TreeSet<>(dedupe.by())) {
      Object value = Json.at(call.resolved().args(), name);
      // To a shop, order 7 and order "7" are one order.
      parts.add(value instanceof Number ? CanonicalJson.of(value) : value);
    }
    String hash = JsonHash.SHA_256.of(parts).substring(0, HASH_DIGITS);
    return new IntentRecord.Dedupe(hash, now.plus(dedupe.within()));
  }

  /** A need with no scope names no resource, so nothing can be said to have overwritten it. */
  private static List<String> resources(AuthorizedCall call) {
    return call.resolved().needs().stream()
        .filter(need -> need.resource() != null)
        .limit(MAX_RESOURCES)
        .map(
            need ->
                JsonHash.SHA_256.of(String.valueOf(need.resource())).substring(0, RESOURCE_DIGITS))
        .distinct()
        .toList();
  }
}
