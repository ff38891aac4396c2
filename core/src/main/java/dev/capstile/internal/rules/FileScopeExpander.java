package dev.capstile.internal.rules;

import static java.util.function.UnaryOperator.identity;

import dev.capstile.internal.scope.Glob;
import dev.capstile.internal.scope.file.PathResolver;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The places that the {@code file:} scope of a deny or an ask may mean, as in a .gitignore. */
final class FileScopeExpander {
  private static final Pattern PLAIN = Pattern.compile("[\\w./ -]+");
  private static final Pattern AT_ANY_DEPTH =
      Pattern.compile("(?:\\./)?\\*\\*/(" + PLAIN + ")(?:/\\*\\*)?");

  /** Far more entries than the top of a project has. */
  private static final int MAX_SEARCHED = 500;

  private FileScopeExpander() {}

  /** What is on disk can only add a reading, so making or deleting a file lifts no written rule. */
  static List<String> of(String written, Path base) {
    String path =
        written.replaceFirst("^\\$(?:HOME|\\{HOME})(?=/|$)", "~").replaceFirst("(?<=.)/++$", "");
    if (path.equals("*")) {
      return List.of("**");
    }
    List<String> paths = new ArrayList<>(List.of(path));
    if (!path.contains("/") && !path.matches("\\.\\.?|~|\\*\\*|\\{.*")) {
      // file:tmp does not mean the whole project, though that may lie in /tmp.
      paths.add((liesIn(base, path) ? "./**/" : "**/") + path);
    }
    // To Windows and to Go, these are all that a folder holds.
    paths.add(path.replaceFirst("/(?:\\*\\.\\*|\\.{3})$", "/*"));
    paths.add(path.replace("%20", " ")); // As in a file's URL.
    if (path.matches("/[^/].*") && isNoTopFolder(path.split("/", -1)[1], base)) {
      paths.add("." + path);
    }
    inCaseOnDisk(path, base).ifPresent(paths::add);
    List.copyOf(paths).forEach(each -> paths.addAll(linksNamedBy(each, base)));
    return paths.stream().map(ScopeExpander::tree).toList();
  }

  /**
   * The links that a name at any depth matches in the base and its subfolders. Written out, each is
   * resolved like any literal path, so the rule covers its target. A deeper search would slow every
   * start.
   */
  private static List<String> linksNamedBy(String path, Path base) {
    Matcher anyDepth = AT_ANY_DEPTH.matcher(path);
    if (!anyDepth.matches()) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(base)) {
      return Stream.concat(
              Stream.of(""),
              entries.limit(MAX_SEARCHED).map(entry -> entry.getFileName() + "/").sorted())
          .map(folder -> "./" + folder + anyDepth.group(1))
          .filter(link -> PLAIN.matcher(link).matches())
          .filter(
              link -> Files.isSymbolicLink(base.resolve(link)) && Files.exists(base.resolve(link)))
          .toList();
    } catch (IOException | UncheckedIOException unreadable) {
      return List.of();
    }
  }

  private static boolean liesIn(Path base, String name) {
    Glob glob = SegmentTemplate.parse(name, identity(), identity()).fill(Map.of());
    return PathResolver.resolve(base, "").resource().segments().stream()
        .anyMatch(folder -> glob.matches(folder, true));
  }

  private static boolean isNoTopFolder(String name, Path base) {
    return SegmentTemplate.isLiteral(name) && Files.notExists(place(base, "/" + name));
  }

  /** The path with each missing name replaced by one on disk that differs only in letter case. */
  private static Optional<String> inCaseOnDisk(String path, Path base) {
    List<String> names = new ArrayList<>(List.of(path.split("/", -1)));
    for (int i = 0; i < names.size() && SegmentTemplate.isLiteral(names.get(i)); i++) {
      Path place = place(base, String.join("/", names.subList(0, i + 1)));
      if (Files.notExists(place)) {
        Optional<String> other = sibling(place.getParent(), names.get(i));
        if (other.isEmpty()) {
          break;
        }
        names.set(i, other.get());
      }
    }
    return Optional.of(String.join("/", names)).filter(other -> !other.equals(path));
  }

  private static Optional<String> sibling(@Nullable Path folder, String name) {
    if (folder == null) {
      return Optional.empty();
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .map(entry -> String.valueOf(entry.getFileName()))
          .filter(name::equalsIgnoreCase)
          .min(String::compareTo);
    } catch (IOException | UncheckedIOException unreadable) {
      return Optional.empty();
    }
  }

  private static Path place(Path base, String path) {
    return PathResolver.resolve(base, LiteralCharacters.reveal(path)).path();
  }
}
