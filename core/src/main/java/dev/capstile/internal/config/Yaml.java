package dev.capstile.internal.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.internal.source.InvalidConfiguration;
import dev.capstile.internal.source.Origin;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** Reads YAML into {@link YamlNode}s. Whatever goes wrong is an {@link InvalidConfiguration}. */
public final class Yaml {
  private Yaml() {}

  /** Reads a file, whose values take their variables from {@code env}. */
  public static YamlNode read(Path file, Function<String, @Nullable String> env) {
    return parse(textOf(file), file, env);
  }

  /** The text of a file in any encoding that YAML allows, which goes for JSON too. */
  public static String textOf(Path file) {
    var origin = new Origin(file.toString(), 0);
    return textOf(TextFiles.bytes(file, origin, "the file"), origin);
  }

  static String textOf(URL resource, String name) {
    var origin = new Origin(name, 0);
    return textOf(TextFiles.bytes(resource::openStream, origin, "the file"), origin);
  }

  /** The same for a file that has been read. */
  public static String textOf(byte[] bytes, Origin origin) {
    var text = new StringWriter();
    try {
      new YamlUnicodeReader(new ByteArrayInputStream(bytes)).transferTo(text);
    } catch (IOException e) {
      throw TextFiles.notText(origin, "the file");
    }
    return text.toString();
  }

  /** Reads a resource that ships beside {@code owner}; empty if there is none of that name. */
  public static Optional<YamlNode> resource(Class<?> owner, String name) {
    try (InputStream in = owner.getResourceAsStream(name)) {
      return in == null
          ? Optional.empty()
          : Optional.of(
              parse(
                  new String(in.readAllBytes(), UTF_8),
                  new YamlDocument(name, Path.of(""), unset -> null)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Maps, lists and scalars that a program supplies, to be read as a file's would be. Their text
   * has no variables.
   *
   * @param subject what messages call the value
   * @param folder the base of relative paths
   */
  public static YamlNode literal(String subject, @Nullable Object json, Path folder) {
    return literal(new YamlDocument(subject, folder, unset -> null), subject, json);
  }

  static Path folderOf(Path file) {
    return file.toAbsolutePath().resolveSibling("").normalize();
  }

  static YamlNode parse(String text, Path file, Function<String, @Nullable String> env) {
    return parse(text, new YamlDocument(file.toString(), folderOf(file), env));
  }

  static YamlNode parse(String text, YamlDocument document) {
    // With a smaller buffer, the time to scan one long value grows with the square of its length.
    LoadSettings settings =
        LoadSettings.builder()
            .setCodePointLimit(TextFiles.MAX_BYTES)
            .setBufferSize(text.length() + 2)
            .build();
    try {
      return new YamlComposer(new ParserImpl(settings, new StreamReader(settings, text)), document)
          .root();
    } catch (MarkedYamlEngineException e) {
      throw SyntaxErrors.explain(e, text, document);
    } catch (ReaderException e) {
      int line = (int) text.substring(0, text.indexOf(e.getCodePoint()) + 1).lines().count();
      throw document
          .at(line)
          .error("the control character U+%04X is not allowed".formatted(e.getCodePoint()));
    } catch (YamlEngineException e) {
      throw document.at(0).error("the file is not valid YAML");
    }
  }

  private static YamlNode literal(YamlDocument document, String subject, @Nullable Object json) {
    YamlValue value;
    if (json instanceof Map<?, ?> map) {
      Map<String, YamlNode> entries = new LinkedHashMap<>();
      map.forEach(
          (key, child) -> entries.put(key.toString(), literal(document, key.toString(), child)));
      value = new YamlValue.Entries(Collections.unmodifiableMap(entries));
    } else if (json instanceof List<?> items) {
      value =
          new YamlValue.Items(
              items.stream().map(item -> literal(document, subject, item)).toList());
    } else {
      value =
          new YamlValue.Scalar(
              YamlScalars.literal(String.valueOf(json)), !(json instanceof String));
    }
    return new YamlNode(document, 0, subject, value, true);
  }
}
