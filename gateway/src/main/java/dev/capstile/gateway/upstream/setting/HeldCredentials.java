package dev.capstile.gateway.upstream.setting;

import dev.capstile.gateway.process.SecretMask;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.tool.ToolReply;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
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
  private final Map<String, List<List<String>>> rotating = new HashMap<>();
  private volatile SecretMask mask = new SecretMask(Set.of());

  /** Masks these too from here on. */
  public synchronized void addAll(Collection<String> credentials) {
    if (values.addAll(credentials)) {
      rebuild();
    }
  }

  /** Masks the latest tokens of an account and those before them, so that the set stays small. */
  public synchronized void rotate(String account, List<String> tokens) {
    List<List<String>> known = rotating.getOrDefault(account, List.of(List.of()));
    if (!known.contains(tokens)) {
      rotating.put(account, List.of(known.getLast(), tokens));
      rebuild();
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
  public ToolReply mask(ToolReply reply) {
    return switch (reply) {
      case ToolReply.Done(var result) -> new ToolReply.Done(mask.maskJson(result));
      case ToolReply.Failed(var message, var result) ->
          new ToolReply.Failed(mask(message), mask.maskJson(result));
      case ToolReply.NotReached(var message, var result) ->
          new ToolReply.NotReached(mask(message), mask.maskJson(result));
      case ToolReply.Lost(var message, var late) ->
          new ToolReply.Lost(mask(message), late == null ? null : late.thenApply(this::mask));
    };
  }

  private void rebuild() {
    Set<String> all = new HashSet<>(values);
    rotating.values().forEach(latest -> latest.forEach(all::addAll));
    mask = new SecretMask(all);
  }
}
