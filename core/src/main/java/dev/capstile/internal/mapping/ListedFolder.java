package dev.capstile.internal.mapping;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.capstile.call.Reason;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.rules.Need;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.file.OwnFiles;
import dev.capstile.internal.scope.file.ResolvedPath;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A folder for which a tool shows the names of all that lies below it, at any depth.
 *
 * @param name the capability that it takes to list a folder
 * @param excludeWith the tool's argument for glob patterns to leave out; null if it has none
 */
public record ListedFolder(
    String name,
    ResolvedPath top,
    @Nullable String excludeWith,
    OwnFiles own,
    GuardedFiles guards) {
  /** Ten times a large project with its dependencies. Walking this many takes a few seconds. */
  private static final int MAX_FOLDERS = 200_000;

  /** What it would take to list one of the folders by itself. */
  public List<Need> needsOf(ResolvedPath folder) {
    Resource resource = folder.resource();
    if (own.contains(resource)) {
      return List.of(new Need(name, resource, Need.Kind.OWN_FILE, null));
    }
    List<String> guarded = guards.in(name, resource);
    return guarded.isEmpty()
        ? List.of(Need.of(name, resource))
        : guarded.stream().map(each -> new Need(name, resource, Need.Kind.GUARDED, each)).toList();
  }

  /**
   * Visits the folders below the top, each before those inside it. Follows no link.
   *
   * @param enter says of each folder whether to go on into it
   */
  public void walk(Predicate<ResolvedPath> enter) throws Refusal {
    Deque<ResolvedPath> waiting = new ArrayDeque<>(foldersIn(top));
    for (int visited = 0; !waiting.isEmpty(); visited++) {
      if (visited == MAX_FOLDERS) {
        throw new Refusal(
            Reason.TOO_LARGE,
            "the call covers more than " + MAX_FOLDERS + " folders; name a smaller folder");
      }
      ResolvedPath folder = waiting.remove();
      if (enter.test(folder)) {
        waiting.addAll(foldersIn(folder));
      }
    }
  }

  private static List<ResolvedPath> foldersIn(ResolvedPath folder) {
    List<Path> names = new ArrayList<>();
    try (DirectoryStream<Path> entries =
        Files.newDirectoryStream(folder.path(), path -> Files.isDirectory(path, NOFOLLOW_LINKS))) {
      entries.forEach(entry -> names.add(entry.getFileName()));
    } catch (IOException | DirectoryIteratorException unreadable) {
      // It is a file, or is gone, or is closed to this user. The tool finds no names there either.
    }
    return names.stream().sorted().map(folder::below).toList();
  }
}
