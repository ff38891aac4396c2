package dev.capstile.internal.mapping;

import dev.capstile.call.Reason;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.CanonicalJson;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.rules.condition.Condition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a name that a server may take for another one, which the gate checks. Go and .NET read
 * {@code Repo} as {@code repo}, so a call could show the gate one value and the server another.
 *
 * <p>An instance stands for one place in the arguments, and knows the names that matter there.
 */
public final class ArgumentNames {
  /** Longer than any real argument's name. It bounds messages, and the work of a pattern. */
  static final int MAX_NAME = 100;

  /** Many servers read the query parameter {@code a[]} or {@code a[0]} as {@code a}. */
  private static final Pattern LIST_SUFFIX = Pattern.compile("\\[\\d{0,9}\\]$");

  private final Map<String, @Nullable Object> root;
  private final Collection<List<String>> paths;
  private final List<Map<String, @Nullable Object>> schemas;
  private final Set<String> checked = new HashSet<>();
  private final Set<String> declared = new HashSet<>();
  private final Map<String, List<String>> byFolded = new HashMap<>();

  // The places below are made on first use, and then serve every element of a list.
  private final Map<String, ArgumentNames> members = new HashMap<>();
  private @Nullable ArgumentNames elements;

  private ArgumentNames(
      Map<String, @Nullable Object> root, Collection<List<String>> paths, Object schema) {
    this.root = root;
    this.paths = paths;
    this.schemas = SchemaParts.of(root, schema);
    paths.forEach(path -> checked.add(path.getFirst()));
    schemas.forEach(part -> declared.addAll(Json.asObject(part.get("properties")).keySet()));
    for (Set<String> names : List.of(checked, declared)) {
      names.forEach(name -> byFolded.computeIfAbsent(fold(name), k -> new ArrayList<>()).add(name));
    }
  }

  /**
   * Checks the names of a call's arguments. An object in which no name is checked or declared is
   * data, and may hold any names.
   *
   * @param checked the way to each value that the gate looks at, with no step for a list
   * @param schema empty if the tool has none
   */
  public static void check(
      Map<String, @Nullable Object> args,
      Collection<List<String>> checked,
      Map<String, @Nullable Object> schema)
      throws Refusal {
    new ArgumentNames(schema, checked, schema).check(args);
    if (schema.isEmpty()) {
      Map<String, String> seen = new HashMap<>();
      for (String name : args.keySet()) {
        String twin = seen.put(foldCase(name), name);
        if (twin != null) {
          throw refusal(name, "the tool might take it for " + quoted(twin) + "; send only one");
        }
      }
    }
  }

  private void check(@Nullable Object value) throws Refusal {
    if (paths.isEmpty() && schemas.isEmpty()) {
      return;
    }
    if (value instanceof List<?> list) {
      for (Object element : list) {
        elements().check(element);
      }
    } else if (value instanceof Map<?, ?>) {
      Map<String, @Nullable Object> object = Json.asObject(value);
      for (var member : object.entrySet()) {
        checkName(member.getKey(), object.keySet());
        if (member.getValue() instanceof Map<?, ?> || member.getValue() instanceof List<?>) {
          member(member.getKey()).check(member.getValue());
        }
      }
    }
  }

  private void checkName(String name, Set<String> sent) throws Refusal {
    if (byFolded.isEmpty()) {
      return;
    }
    for (String known : byFolded.getOrDefault(fold(name), List.of())) {
      boolean toolTellsApart = declared.contains(name) && declared.contains(known);
      boolean eitherIsChecked =
          checked.contains(name) && checked.contains(known) && !sent.contains(known);
      if (!known.equals(name) && !toolTellsApart && !eitherIsChecked) {
        throw refusal(
            name, "the tool might take it for " + quoted(known) + "; use only that spelling");
      }
    }
  }

  private ArgumentNames elements() {
    if (elements == null) {
      List<@Nullable Object> items = new ArrayList<>();
      for (Map<String, @Nullable Object> part : schemas) {
        items.add(part.get("items"));
        items.add(part.get("prefixItems"));
      }
      elements = new ArgumentNames(root, paths, items);
    }
    return elements;
  }

  private ArgumentNames member(String name) {
    boolean isKnown = checked.contains(name) || declared.contains(name);
    return members.computeIfAbsent(isKnown ? name : Condition.ANY_NAME, this::newMember);
  }

  private ArgumentNames newMember(String name) {
    List<List<String>> below =
        paths.stream()
            .filter(
                path -> path.getFirst().equals(name) || path.getFirst().equals(Condition.ANY_NAME))
            .map(path -> path.subList(1, path.size()))
            .filter(rest -> !rest.isEmpty())
            .toList();
    List<@Nullable Object> described = new ArrayList<>();
    for (Map<String, @Nullable Object> part : schemas) {
      if (declared.contains(name)) {
        described.add(Json.asObject(part.get("properties")).get(name));
      } else {
        described.add(part.get("additionalProperties"));
        described.addAll(Json.asObject(part.get("patternProperties")).values());
      }
    }
    return new ArgumentNames(root, below, described);
  }

  /**
   * The spelling that all lookalikes of a name share. Some JSON readers ignore {@code _} and {@code
   * -}, and PHP reads a dot or a space in a parameter's name as {@code _}.
   */
  static String fold(String name) {
    if (isFolded(name)) {
      return name;
    }
    var folded = new StringBuilder(name.length());
    String bare = name.endsWith("]") ? LIST_SUFFIX.matcher(name).replaceFirst("") : name;
    for (char c : foldCase(bare).toCharArray()) {
      if (c > ' ' && c != '_' && c != '-' && c != '.') {
        folded.append(c);
      }
    }
    return folded.toString();
  }

  /** By way of upper case, so that the long s and the Kelvin sign become s and k, as in Go. */
  private static String foldCase(String name) {
    var folded = new StringBuilder(name.length());
    for (int at = 0; at < name.length(); at = name.offsetByCodePoints(at, 1)) {
      folded.appendCodePoint(Character.toLowerCase(Character.toUpperCase(name.codePointAt(at))));
    }
    return folded.toString();
  }

  /** True of most names, which are one word in small letters. */
  private static boolean isFolded(String name) {
    for (int i = 0; i < name.length(); i++) {
      if (name.charAt(i) < 'a' || name.charAt(i) > 'z') {
        return false;
      }
    }
    return true;
  }

  /** A refusal that names an argument. */
  static Refusal refusal(String name, String why) {
    return new Refusal(Reason.INVALID_ARGUMENTS, "argument " + quoted(name) + ": " + why);
  }

  private static String quoted(String name) {
    return CanonicalJson.of(name.substring(0, Math.min(name.length(), MAX_NAME)));
  }
}
