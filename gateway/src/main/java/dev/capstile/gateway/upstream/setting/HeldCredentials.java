package dev.capstile.gateway.upstream.setting;

import dev.capstile.gateway.process.SecretMask;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.tool.Reply;
import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The credentials of all servers, which are masked in whatever any server says: one server may well
 * read another's, say from a file. One that an edit has replaced stays, as it may still be valid.
 * Safe for concurrent use.
 */
public final class HeldCredentials {
  private final Set<String> values = new HashSet<>();
  private volatile SecretMask mask = new SecretMask(Set.of());

  /** Masks these too from here on. */
  public synchronized void addAll(Collection<String> credentials) {
    if (values.addAll(credentials)) {
      mask = new SecretMask(values);
    }
  }

  /** The text without credentials. */
  public String mask(String text) {
    return mask.mask(text);
  }

  /** The object without credentials. */
  public Map<String, @Nullable Object> mask(Map<String, @Nullable Object> object) {
    return Json.asObject(mask.maskJson(object));
  }

  /** A message or a listed item without credentials; the same tree if it has none. */
  @SuppressWarnings("ReferenceEquality") // The same object means that nothing was masked.
  public JsonNode mask(JsonNode tree) {
    if (mask.isEmpty() || tree.isMissingNode()) {
      return tree;
    }
    Object value = Json.MAPPER.treeToValue(tree, Object.class);
    Object masked = mask.maskJson(value);
    return masked == value ? tree : Json.MAPPER.valueToTree(masked);
  }

  /** The reply without credentials, and likewise any answer that comes late. */
  public Reply mask(Reply reply) {
    return switch (reply) {
      case Reply.Done(var result) -> new Reply.Done(mask.maskJson(result));
      case Reply.Failed(var message, var result) ->
          new Reply.Failed(mask(message), mask.maskJson(result));
      case Reply.NotReached(var message, var result) ->
          new Reply.NotReached(mask(message), mask.maskJson(result));
      case Reply.Lost(var message, var late) ->
          new Reply.Lost(mask(message), late == null ? null : late.thenApply(this::mask));
    };
  }
}
