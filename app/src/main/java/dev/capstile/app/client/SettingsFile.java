package dev.capstile.app.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.internal.config.TextFiles;
import dev.capstile.internal.scope.file.PathResolver;
import dev.capstile.internal.source.InvalidConfiguration;
import dev.capstile.internal.source.Origin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.toml.TomlMapper;

/**
 * A client's JSON or TOML file. An edit leaves the rest of the text as it is, comments included.
 *
 * @param text empty if there is no such file
 */
public record SettingsFile(Path path, String text, JsonNode root) {
  /** Reads a file, which counts as empty if it is missing. */
  public static SettingsFile read(Path path) {
    var origin = new Origin(path.toString(), 0);
    return of(path, Files.exists(path) ? TextFiles.read(path, origin, "the file") : "");
  }

  static SettingsFile of(Path path, String text) {
    JsonNode root = parse(path, text.getBytes(UTF_8));
    if (!root.isObject() && !root.isMissingNode()) {
      throw new Origin(path.toString(), 0).error("this is not a JSON object");
    }
    return new SettingsFile(path, text, root.isObject() ? root : JsonTrees.object());
  }

  /** Reads TOML if the file's name says so, and otherwise JSON, which may have comments. */
  public static JsonNode parse(Path file, byte[] text) {
    try {
      return (isToml(file) ? new TomlMapper() : JsonText.MAPPER).readTree(text);
    } catch (JacksonException e) {
      // The parser's own message quotes the text, which may be a secret.
      TokenStreamLocation at = e.getLocation();
      throw new Origin(file.toString(), at == null ? 0 : Math.max(0, at.getLineNr()))
          .error("this is not valid " + (isToml(file) ? "TOML" : "JSON"));
    }
  }

  /** The value at the end of these keys; a missing node if there is none. */
  JsonNode at(List<String> keys) {
    JsonNode node = root;
    for (String key : keys) {
      node = node.path(key);
    }
    return node;
  }

  /** This file with an object at the end of these keys, or without one if the node is missing. */
  SettingsFile with(List<String> keys, JsonNode value) {
    if (at(keys).equals(value)) {
      return this;
    }
    ObjectNode wanted = (ObjectNode) root.deepCopy();
    ObjectNode holder = wanted;
    for (String key : keys.subList(0, keys.size() - 1)) {
      if (holder.hasNonNull(key) && !holder.get(key).isObject()) {
        throw cannotEdit(keys);
      }
      holder = holder.withObjectProperty(key);
    }
    if (value.isMissingNode()) {
      holder.remove(keys.getLast());
    } else {
      holder.set(keys.getLast(), value);
    }
    String unix = text.replace("\r\n", "\n");
    String edited =
        isToml(path)
            ? TomlText.with(unix, keys, value)
            : JsonText.with(unix, keys.getFirst(), wanted.path(keys.getFirst()));
    try {
      SettingsFile result = of(path, text.contains("\r\n") ? edited.replace("\n", "\r\n") : edited);
      if (result.saysTheSameAs(wanted)) {
        return result;
      }
    } catch (InvalidConfiguration e) {
      throw cannotEdit(keys);
    }
    throw cannotEdit(keys);
  }

  /** Whether the settings are equal, if an empty object or list counts as none. */
  boolean saysTheSameAs(JsonNode other) {
    return withoutEmpty(root).equals(withoutEmpty(other));
  }

  /** Replaces the file in one step, with its permissions. A link to it stays a link. */
  void write() throws IOException {
    replace(path, text);
  }

  /** As {@link #write}, for any text. A new file is for this user alone. */
  public static void replace(Path file, String text) throws IOException {
    Path real = PathResolver.realPath(file);
    Path draft =
        Files.createTempFile(
            Files.createDirectories(requireNonNull(real.getParent())), ".capstile-", ".draft");
    try {
      // Without the sync, a power cut after the move could leave an empty file.
      Files.writeString(draft, text, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
      if (Files.exists(real)) {
        Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(real));
      }
      Files.move(draft, real, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private InvalidConfiguration cannotEdit(List<String> keys) {
    return new Origin(path.toString(), 0)
        .error(
            "%s cannot be changed as it is written, so nothing was; write it as %s of its own"
                .formatted(String.join(".", keys), isToml(path) ? "a [table]" : "an object"));
  }

  private static JsonNode withoutEmpty(JsonNode node) {
    if (!node.isObject()) {
      return node;
    }
    ObjectNode kept = JsonTrees.object();
    node.forEachEntry(
        (key, value) -> {
          JsonNode rest = withoutEmpty(value);
          if (!rest.isContainer() || !rest.isEmpty()) {
            kept.set(key, rest);
          }
        });
    return kept;
  }

  private static boolean isToml(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".toml");
  }
}
