package dev.capstile.gateway.upstream.pin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.internal.json.CanonicalJson;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.source.InvalidConfiguration;
import dev.capstile.internal.source.Origin;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/** A lock as its file spells it: sorted JSON in printable ASCII, in which nothing can hide. */
final class LockFileFormat {
  private static final DefaultIndenter INDENT = new DefaultIndenter("  ", "\n");
  private static final Separators SEPARATORS =
      Separators.createDefaultInstance()
          .withObjectNameValueSpacing(Separators.Spacing.AFTER)
          .withObjectEmptySeparator("")
          .withArrayEmptySeparator("");

  private LockFileFormat() {}

  static String of(PinnedDefinitions lock) {
    Object sorted = Json.parse(CanonicalJson.of(Map.of("version", 1, "tools", lock.definitions())));
    String json =
        Json.MAPPER
            .writer()
            .with(
                new DefaultPrettyPrinter(SEPARATORS)
                    .withObjectIndenter(INDENT)
                    .withArrayIndenter(INDENT))
            .with(JsonWriteFeature.ESCAPE_NON_ASCII)
            .writeValueAsString(sorted);
    return json.replace("\177", "\\u007F") + "\n";
  }

  static PinnedDefinitions parse(byte[] text, String file) {
    Map<String, @Nullable Object> root = Json.asObject(json(text, file));
    if (root.containsKey("version") && !PinnedDefinitions.same(root.get("version"), 1)) {
      throw new Origin(file, 0).error("this program reads only \"version\": 1");
    }
    if (!root.keySet().equals(Set.of("version", "tools")) || !(root.get("tools") instanceof Map)) {
      throw damaged(file, 0, "it must hold \"tools\" and \"version\", and nothing else");
    }
    Map<String, Object> definitions = new HashMap<>();
    for (var tool : Json.asObject(root.get("tools")).entrySet()) {
      if (!(tool.getValue() instanceof Map<?, ?> definition)) {
        throw damaged(file, 0, "each of its tools must be an object");
      }
      definitions.put(tool.getKey(), definition);
    }
    return new PinnedDefinitions(definitions);
  }

  private static @Nullable Object json(byte[] text, String file) {
    try {
      return Json.MAPPER.readValue(text, Object.class);
    } catch (JacksonException e) {
      List<String> lines = new String(text, UTF_8).lines().toList();
      int before = (int) lines.stream().takeWhile(line -> !line.startsWith("<<<<<<<")).count();
      if (before < lines.size()) {
        throw damaged(file, before + 1, "it has an unresolved merge conflict");
      }
      int line = e.getLocation() == null ? 0 : Math.max(0, e.getLocation().getLineNr());
      throw damaged(
          file, line, "it is not one whole JSON object, free of comments and repeated keys");
    }
  }

  private static InvalidConfiguration damaged(String file, int line, String cause) {
    return new Origin(file, line)
        .error("the lock file is damaged: " + cause + "; restore it, or remove it and pin again");
  }
}
