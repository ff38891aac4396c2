package dev.capstile.internal.mapping;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Call;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.text.Utf8;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the files that the arguments of a tool with no mapping may name. */
final class PathArguments {
  /** Linux's PATH_MAX. */
  private static final int MAX_PATH = 4096;

  /** Each takes a look at the disk, so this many take about a second. */
  private static final int MAX_LOOKUPS = 50_000;

  private static final Pattern NAMES_A_FILE =
      Pattern.compile(
          "(?i).*(path|file|filename|dir|directory|directories|folder)s?|cwd|src|source|dst|dest|destination");

  private static final Pattern LOOKS_LIKE_A_PATH = Pattern.compile("(?:~|\\.\\.?)?/[^\\s/]\\S*+");

  /** Each text that could be a path, and whether its argument's name says that it is one. */
  private final Map<String, Boolean> texts = new LinkedHashMap<>();

  private int lookups;

  PathArguments(Call call) {
    collect("", call.args());
  }

  /**
   * Adds each file. A relative path may start at any of {@code roots}, or at a folder that another
   * argument names. Text counts if it is called a path, starts like one, or names a file on disk.
   */
  void addTo(RestrictedNeeds found, List<String> capabilities, List<Path> roots) throws Refusal {
    Set<Path> bases = new LinkedHashSet<>(roots);
    for (Path root : roots) {
      for (var text : texts.entrySet()) {
        if (text.getValue()) {
          resolve(root, text.getKey())
              .map(PathArguments::path)
              .filter(Files::isDirectory)
              .ifPresent(bases::add);
        }
      }
    }
    Set<ResolvedResource> seen = new LinkedHashSet<>();
    for (Path base : bases) {
      for (var text : texts.entrySet()) {
        ResolvedResource target = resolve(base, text.getKey()).orElse(null);
        boolean isPath = text.getValue() || LOOKS_LIKE_A_PATH.matcher(text.getKey()).matches();
        if (target != null && (isPath || Files.isRegularFile(path(target))) && seen.add(target)) {
          capabilities.forEach(name -> found.addFile(name, target, ReachedFiles.Content.ON_DISK));
        }
      }
    }
  }

  private void collect(String key, @Nullable Object value) {
    switch (value) {
      case Map<?, ?> map -> map.forEach((name, item) -> collect(String.valueOf(name), item));
      case List<?> list -> list.forEach(item -> collect(key, item));
      case String text
          when !text.isEmpty() && text.length() <= MAX_PATH && !text.contains("\n") -> {
        if (text.startsWith("file://")) {
          texts.put(fromUrl(text), true);
        } else if (!text.contains("://")) {
          texts.merge(text, NAMES_A_FILE.matcher(key).matches(), Boolean::logicalOr);
        }
      }
      case null, default -> {}
    }
  }

  private static String fromUrl(String url) {
    String path = url.replaceFirst("^file://(localhost)?", "");
    try {
      return Utf8.percentDecode(path);
    } catch (IllegalArgumentException malformed) {
      return path;
    }
  }

  private Optional<ResolvedResource> resolve(Path base, String text) throws Refusal {
    if (++lookups > MAX_LOOKUPS) {
      throw new Refusal(
          Reason.TOO_LARGE, "too many of the arguments could name a file; give the tool a mapping");
    }
    try {
      return Optional.of(new ResourceResolver(base).of("file", text));
    } catch (IllegalArgumentException notAPath) {
      return Optional.empty();
    }
  }

  private static Path path(ResolvedResource target) {
    return requireNonNull(target.file()).path();
  }
}
