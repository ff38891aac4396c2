package dev.capstile.internal.scope.file;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.capstile.internal.scope.Resource;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds a name in a folder, whatever its Unicode form and, if the folder allows, its case. */
final class FolderLookup {
  /** K, the semicolon and the backtick are the only ASCII that has a second Unicode form. */
  private static final Pattern ONE_FORM = Pattern.compile("[\\p{ASCII}&&[^K;`]]*");

  /** Volumes differ in how they fold other letters, so only these tell the case rule. */
  private static final Pattern LETTER = Pattern.compile("[A-Za-z]");

  private FolderLookup() {}

  /** The entry that {@code name} means, or the place where it would be made. Follows no link. */
  static ResolvedPath lookUp(ResolvedPath folder, Path name) throws IOException {
    if (!Files.isDirectory(folder.path())) {
      return folder.below(name);
    }
    Path entry = folder.path().resolve(name);
    Object identity = identity(entry);
    Boolean shown = identity == null ? null : answersToOtherCase(entry);
    boolean ignoresCase = shown != null ? shown : ignoresCase(folder);
    List<Path> spellings = List.of();
    if (identity == null && !ONE_FORM.matcher(name.toString()).matches()) {
      String form = Resource.nfc(name.toString());
      spellings = names(folder, other -> Resource.nfc(nameOf(other)).equals(form));
    } else if (identity != null && ignoresCase && names(folder, entry::equals).isEmpty()) {
      // The volume may fold more than rules do (a long s, say), so take the disk's own spelling.
      spellings = names(folder, other -> identity.equals(identity(other)));
    }
    if (spellings.size() > 1) {
      throw new IllegalArgumentException("a name in the path could mean more than one file");
    }
    return folder.child(spellings.isEmpty() ? name : spellings.getFirst(), ignoresCase);
  }

  /** The rule that a folder's entries show. One that shows none has the rule of its parent. */
  private static boolean ignoresCase(ResolvedPath folder) throws IOException {
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder.path())) {
      for (Path entry : entries) {
        Boolean shown = answersToOtherCase(entry);
        if (shown != null) {
          return shown;
        }
      }
    }
    return folder.ignoresCase();
  }

  /** Null if this entry cannot tell: it has no letter, or it is gone. */
  private static @Nullable Boolean answersToOtherCase(Path entry) throws IOException {
    String name = nameOf(entry);
    String other = LETTER.matcher(name).replaceFirst(letter -> otherCase(letter.group()));
    Object identity = other.equals(name) ? null : identity(entry);
    return identity == null ? null : identity.equals(identity(entry.resolveSibling(other)));
  }

  private static String otherCase(String letter) {
    String lower = letter.toLowerCase(Locale.ROOT);
    return lower.equals(letter) ? letter.toUpperCase(Locale.ROOT) : lower;
  }

  /** What tells this entry from every other file; null if there is no such entry. */
  private static @Nullable Object identity(Path entry) throws IOException {
    try {
      Object key = Files.readAttributes(entry, BasicFileAttributes.class, NOFOLLOW_LINKS).fileKey();
      return key != null ? key : entry.toRealPath(NOFOLLOW_LINKS);
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  private static List<Path> names(ResolvedPath folder, DirectoryStream.Filter<Path> filter)
      throws IOException {
    List<Path> names = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder.path(), filter)) {
      entries.forEach(entry -> names.add(entry.getFileName()));
    }
    return names;
  }

  private static String nameOf(Path entry) {
    return String.valueOf(entry.getFileName());
  }
}
