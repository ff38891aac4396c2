package dev.capstile.internal.config;

import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.text.ResourceText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The roles that ship with Capstile. Each is a file in {@code roles/}, written like a user's role,
 * and may include others under {@code roles}.
 */
public final class BuiltinRoles {
  /** The name of each, as an agent's {@code roles} has it. */
  public static final List<String> NAMES =
      List.of(
          "builtin:read-only",
          "builtin:coding",
          "builtin:no-secrets",
          "builtin:toolchains",
          "builtin:claude-code",
          "builtin:codex",
          "builtin:gemini");

  private BuiltinRoles() {}

  /** The file of one of {@link #NAMES}. */
  public static String text(String name) {
    String file = "roles/" + name.substring(RuleSpec.BUILTIN.length()) + ".yaml";
    return ResourceText.of(BuiltinRoles.class, file);
  }

  /** The rules of one of {@link #NAMES}, with those of the roles that it includes. */
  public static List<RuleSpec> rules(String name) {
    YamlNode role = Yaml.parse(text(name), new YamlDocument(name, Path.of(""), unset -> null));
    List<RuleSpec> rules = new ArrayList<>(PolicyReader.rules(role));
    role.texts("roles").forEach(included -> rules.addAll(rules(included)));
    return rules;
  }
}
