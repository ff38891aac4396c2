package dev.capstile.gateway.upstream.pin;

import dev.capstile.gateway.mcp.SchemaSpelling;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.json.JsonHash;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The accepted definition of each tool. How it is spelt doesn't count; see {@link SchemaSpelling}.
 */
public final class PinnedDefinitions implements LockFileState {
  /** Accepts no tool. */
  public static final PinnedDefinitions EMPTY = new PinnedDefinitions(Map.of());

  /** Ends the name under which a server's instructions are pinned. No tool's name may. */
  private static final String INSTRUCTIONS = "/instructions";

  private final Map<String, Object> definitions;

  PinnedDefinitions(Map<String, Object> definitions) {
    this.definitions = Map.copyOf(definitions);
  }

  /** The name under which this server's instructions are pinned. */
  static String instructionsOf(String server) {
    return server + INSTRUCTIONS;
  }

  static boolean isTool(String name) {
    return !name.endsWith(INSTRUCTIONS);
  }

  static boolean same(@Nullable Object one, @Nullable Object other) {
    return SchemaSpelling.same(one, other);
  }

  @Override
  public String label() {
    return JsonHash.SHA_256.of(definitions);
  }

  /** How many tools it accepts. */
  public int size() {
    return tools().size();
  }

  /** The accepted definitions, by the tools' names. */
  public Map<String, Object> tools() {
    Map<String, Object> tools = new TreeMap<>(definitions);
    tools.keySet().removeIf(name -> !isTool(name));
    return tools;
  }

  /** The accepted instructions of a server. */
  public Optional<String> instructions(String server) {
    return Json.asObject(definitions.get(instructionsOf(server))).get("text") instanceof String text
        ? Optional.of(text)
        : Optional.empty();
  }

  /** What it takes to get from this lock to the other, by the tools' names. */
  public List<PinChange> changesTo(PinnedDefinitions other) {
    var names = new TreeSet<>(definitions.keySet());
    names.addAll(other.definitions.keySet());
    List<PinChange> changes = new ArrayList<>();
    for (String name : names) {
      Object before = definitions.get(name);
      Object after = other.definitions.get(name);
      if (!same(before, after)) {
        changes.add(new PinChange(name, before, after));
      }
    }
    return changes;
  }

  /** This lock with these changes accepted. */
  public PinnedDefinitions with(List<PinChange> changes) {
    Map<String, Object> next = new TreeMap<>(definitions);
    changes.forEach(change -> next.compute(change.tool(), (_, _) -> change.after()));
    return new PinnedDefinitions(next);
  }

  Map<String, Object> definitions() {
    return definitions;
  }
}
