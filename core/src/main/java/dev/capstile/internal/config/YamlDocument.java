package dev.capstile.internal.config;

import dev.capstile.internal.source.Origin;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What all the values of one YAML file share.
 *
 * @param name the file as messages name it
 * @param folder the base of relative paths
 * @param included the text of each YAML file that a value names, once it has been read
 */
record YamlDocument(
    String name, Path folder, Function<String, @Nullable String> env, Map<Path, String> included) {

  YamlDocument(String name, Path folder, Function<String, @Nullable String> env) {
    this(name, folder, env, new ConcurrentHashMap<>());
  }

  Origin at(int line) {
    return new Origin(name, line);
  }
}
