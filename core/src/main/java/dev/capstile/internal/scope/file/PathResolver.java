package dev.capstile.internal.scope.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Resolves a path as the reference filesystem server does. It never changes the disk. */
public final class PathResolver {
  // Linux's own bounds (PATH_MAX, NAME_MAX, MAXSYMLINKS): no tool could open what exceeds them.
  private static final int MAX_PATH_BYTES = 4096;
  private static final int MAX_NAME_BYTES = 255;
  private static final int MAX_LINKS = 40;

  private final Consumer<ResolvedPath> onLink;
  private int links;

  private PathResolver(Consumer<ResolvedPath> onLink) {
    this.onLink = onLink;
  }

  /**
   * The real place of {@code text}. A leading {@code ~} is the home folder, and a relative or empty
   * path starts at {@code base}. Each {@code ..} is removed first; then every link is followed,
   * also one whose target is missing. Names that do not exist yet are kept as they are.
   *
   * @throws IllegalArgumentException if there is no one such place; the message quotes no path
   */
  public static ResolvedPath resolve(Path base, String text) {
    return resolve(base, text, link -> {});
  }

  /**
   * Like {@link Path#toRealPath}, but the path need not exist. See {@link #resolve(Path, String)}.
   */
  public static Path realPath(Path path) {
    return resolve(path, "").path();
  }

  /** As {@link #resolve(Path, String)}, and reports the place of each link on the way. */
  public static ResolvedPath resolve(Path base, String text, Consumer<ResolvedPath> onLink) {
    requireAtMost(MAX_PATH_BYTES, text, "the path");
    try {
      Path spelt = base.toAbsolutePath().resolve(expandHome(text)).normalize();
      ResolvedPath place = new PathResolver(onLink).walk(top(spelt), spelt);
      // A link can lead to bytes that are not text; as text they would name another file.
      if (!place.path().equals(base.resolve(place.path().toString()))) {
        throw new IllegalArgumentException("the path leads to a name that is not valid text");
      }
      return place;
    } catch (InvalidPathException e) {
      throw new IllegalArgumentException("the path holds a character that no file name can", e);
    } catch (IOException | DirectoryIteratorException e) {
      throw new IllegalArgumentException("a folder on the path cannot be read", e);
    }
  }

  private ResolvedPath walk(ResolvedPath from, Path path) throws IOException {
    ResolvedPath place = path.isAbsolute() ? top(path) : from;
    for (Path name : path) {
      // Dots are left only in the targets of links, where they apply to the real folder.
      place =
          switch (name.toString()) {
            case "", "." -> place;
            case ".." -> place.parent();
            default -> enter(place, name);
          };
    }
    return place;
  }

  private ResolvedPath enter(ResolvedPath folder, Path name) throws IOException {
    requireAtMost(MAX_NAME_BYTES, name.toString(), "a name in the path");
    ResolvedPath entry = FolderLookup.lookUp(folder, name);
    if (!Files.isSymbolicLink(entry.path())) {
      return entry;
    }
    if (++links > MAX_LINKS) {
      throw new IllegalArgumentException("the path's links form a loop");
    }
    onLink.accept(entry);
    return walk(folder, Files.readSymbolicLink(entry.path()));
  }

  private static ResolvedPath top(Path absolute) {
    return ResolvedPath.top(requireNonNull(absolute.getRoot()));
  }

  /** The text with the home folder in place of a leading {@code ~}. */
  public static String expandHome(String text) {
    if (!text.equals("~") && !text.startsWith("~/")) {
      return text;
    }
    // Shells and Node.js go by HOME, which Java's own property ignores.
    String home = System.getenv("HOME");
    return (home == null || home.isEmpty() ? System.getProperty("user.home") : home)
        + text.substring(1);
  }

  private static void requireAtMost(int bytes, String text, String what) {
    if (text.length() > bytes || text.getBytes(UTF_8).length > bytes) {
      throw new IllegalArgumentException(what + " is longer than " + bytes + " bytes");
    }
  }
}
