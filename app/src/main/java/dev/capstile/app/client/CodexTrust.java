package dev.capstile.app.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.internal.json.Json;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Codex skips a hook, in silence, unless the user's config.toml holds its hash. */
final class CodexTrust {
  private CodexTrust() {}

  /** The keys of the table that holds a hook's hash. */
  static List<String> keys(Path hooksFile, HookEntries.Installed hook) {
    String id = "%s:%s:%d:%d".formatted(hooksFile, snakeCase(hook), hook.group(), hook.index());
    return List.of("hooks", "state", id);
  }

  /** The table that trusts a hook as it is now. */
  static ObjectNode table(HookEntries.Installed hook) {
    // Codex hashes compact JSON with sorted keys.
    Map<String, @Nullable Object> handler = new TreeMap<>(JsonTrees.toMap(hook.handler()));
    handler.putIfAbsent("async", false);
    String json =
        Json.write(new TreeMap<>(Map.of("event_name", snakeCase(hook), "hooks", List.of(handler))));
    try {
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(json.getBytes(UTF_8));
      return JsonTrees.object().put("trusted_hash", "sha256:" + HexFormat.of().formatHex(hash));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java platform has SHA-256", e);
    }
  }

  /** Whether Codex will run this hook. */
  static boolean trusts(SettingsFile config, Path hooksFile, HookEntries.Installed hook) {
    JsonNode state = config.at(keys(hooksFile, hook));
    return state.path("trusted_hash").equals(table(hook).path("trusted_hash"))
        && state.path("enabled").asBoolean(true);
  }

  /** The keys of the table whose {@code trust_level} lets a project's own settings count. */
  static List<String> projectKeys(Path project) {
    return List.of("projects", project.toString());
  }

  /** {@code trusted}, {@code untrusted}, or empty if the user has not said. */
  static String levelOf(SettingsFile config, Path project) {
    return config.at(projectKeys(project)).path("trust_level").asString("");
  }

  private static String snakeCase(HookEntries.Installed hook) {
    return hook.event().replaceAll("(?<=.)[A-Z]", "_$0").toLowerCase(Locale.ROOT);
  }
}
