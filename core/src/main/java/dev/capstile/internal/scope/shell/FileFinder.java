package dev.capstile.internal.scope.shell;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.capstile.internal.scope.shell.LinePart.Certainty;
import dev.capstile.internal.scope.shell.LinePart.OpensFile;
import dev.capstile.internal.scope.shell.LinePart.WalksFolder;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Turns the words of one line into the files that they name. */
final class FileFinder {
  /** What a program does with a word. */
  enum Use {
    /** It is the file that the program reads. */
    READ,
    /** It is the file that the program writes. */
    WRITE,
    /** It is changed with all that it holds, or that it is a link to. */
    WRITE_CONTENT,
    /** It is deleted with all that it holds. */
    DELETE,
    /** Any of what it holds may be deleted. The caller tells {@link #folders} which files. */
    DELETE_SOME,
    /** It leaves its place with all that it holds, which can then be read elsewhere. */
    MOVE,
    /** If it is a file at all, it is read. */
    MAY_READ,
    /** If it is a file at all, it may be read or written. */
    MAY_OPEN
  }

  private static final Pattern STREAM =
      Pattern.compile("/dev/(?:null|zero|u?random|tty|std(?:in|out|err)|fd/\\d++)");
  private static final Pattern LIKE_A_PATH = Pattern.compile("[./]\\S*+|\\S*\\.[A-Za-z]\\w{0,9}");

  /** No file system takes a longer path. */
  private static final int MAX_PATH = 4096;

  private static final FileSelection ALL_CONTENT = FileSelection.everything(false);

  private final FilePatterns patterns = new FilePatterns();
  private final Collection<LinePart> parts;

  FileFinder(Collection<LinePart> parts) {
    this.parts = parts;
  }

  /** Adds a file that the shell itself opens. */
  void redirect(Word file, boolean writes, WorkingFolders folders) {
    if (STREAM.matcher(file.marked()).matches()) {
      return;
    }
    if (folders.pinsDown(file)) {
      folders
          .paths(file)
          .forEach(path -> parts.add(new OpensFile(path, writes, false, Certainty.DONE)));
    } else {
      parts.add(new OpensFile(null, writes, false, Certainty.DONE));
      name(file, writes ? Use.MAY_OPEN : Use.MAY_READ, folders);
    }
  }

  /** Adds the files that a program's argument names, as far as can be told. */
  void name(Word word, Use use, WorkingFolders folders) {
    String text = word.marked();
    if (text.isEmpty()
        || text.equals("-")
        || text.length() > MAX_PATH
        || STREAM.matcher(text).matches()) {
      return;
    }
    for (String path : folders.paths(word)) {
      var whole = new Word(path);
      if (whole.isUnknown() || whole.has(Word.HOME) || whole.has(Word.FOLDER)) {
        // Of "$DIR/.env" the name is known, and most denies hold for a name in any folder.
        if (path.substring(path.lastIndexOf('/')).chars().noneMatch(Word::isMark)) {
          add(withoutMarks(path, "_"), use, false);
        }
      } else if (whole.isPattern()) {
        addMatches(path, use);
      } else if (exists(path)) {
        add(path, use, true);
      } else if (use == Use.WRITE || takesContent(use)) {
        add(path, use, true);
      } else if (use == Use.READ || looksLikePath(word, path)) {
        add(path, use, false);
      }
    }
  }

  /** Adds those of a command's words that are folders. */
  void folders(FolderRead read, boolean writes) {
    for (Word place : read.places()) {
      Word word = knownStart(place);
      for (Path from : word.marked().isEmpty() ? List.<Path>of() : read.from().known()) {
        String path = new WorkingFolders(List.of(from), false).paths(word).getFirst();
        int unspelt = path.equals(from + "/" + word.marked()) ? from.toString().length() + 1 : 0;
        // Too many matches are refused where the word is taken for a file's name.
        for (String each :
            word.isPattern() ? patterns.matches(path).orElse(List.of()) : List.of(path)) {
          if (isFolder(each)) {
            String relative = from.relativize(Path.of(each).normalize()).toString();
            parts.add(
                new WalksFolder(each, each.substring(unspelt), relative, read.selection(), writes));
          }
        }
      }
    }
  }

  /** For {@code src/$X} it is {@code src/}, and for {@code $X} the working folder. */
  private static Word knownStart(Word place) {
    if (!place.isUnknown()) {
      return place;
    }
    String known = place.marked().split("[" + Word.TEXT + Word.WORDS + "]", 2)[0];
    return known.contains("/")
        ? new Word(known.substring(0, known.lastIndexOf('/') + 1))
        : FolderRead.HERE;
  }

  /** From now on a pattern also matches hidden files, and in any letter case. */
  void widenPatterns() {
    patterns.widen();
  }

  private void addMatches(String pattern, Use use) {
    Optional<List<String>> matches = patterns.matches(pattern);
    if (matches.isEmpty()) {
      parts.add(new OpensFile(null, false, false, Certainty.POSSIBLE));
      parts.add(new OpensFile(null, mayWrite(use), false, Certainty.POSSIBLE));
    } else if (matches.get().isEmpty()) {
      // Nothing matches yet, but an earlier command of the line may create a file that does.
      if (!pattern.endsWith("/" + Word.STAR)) {
        add(withoutMarks(pattern, ""), use, false);
      }
    } else {
      matches.get().stream().filter(FileFinder::exists).forEach(path -> add(path, use, true));
    }
  }

  private void add(String path, Use use, boolean sure) {
    Certainty certainty =
        sure && use != Use.MAY_READ && use != Use.MAY_OPEN ? Certainty.OPERAND : Certainty.POSSIBLE;
    parts.add(new OpensFile(path, mayWrite(use), sure && takesContent(use), certainty));
    if (mayWrite(use)) {
      parts.add(new OpensFile(path, false, false, Certainty.POSSIBLE));
    }
    if (sure && takesWholeFolder(path, use)) {
      parts.add(new WalksFolder(path, path, path, ALL_CONTENT, true));
      if (use == Use.MOVE) {
        parts.add(new WalksFolder(path, path, path, ALL_CONTENT, false));
      }
    }
  }

  private static boolean takesContent(Use use) {
    return use == Use.WRITE_CONTENT
        || use == Use.DELETE
        || use == Use.DELETE_SOME
        || use == Use.MOVE;
  }

  /** A link is deleted or moved by itself, unless a slash follows its name. */
  private static boolean takesWholeFolder(String path, Use use) {
    return switch (use) {
      case WRITE_CONTENT -> isFolder(path);
      case DELETE, MOVE ->
          isFolder(path) && (path.endsWith("/") || !Files.isSymbolicLink(Path.of(path)));
      default -> false;
    };
  }

  private static boolean mayWrite(Use use) {
    return use != Use.READ && use != Use.MAY_READ;
  }

  private static boolean looksLikePath(Word word, String path) {
    return word.has(Word.TILDE)
        || word.has(Word.HOME)
        || LIKE_A_PATH.matcher(word.marked()).matches()
        || (word.has('/') && exists(path.substring(0, path.lastIndexOf('/'))));
  }

  private static String withoutMarks(String path, String replacement) {
    return path.replaceAll("[" + Word.TEXT + "-" + Word.FOLDER + "]", replacement);
  }

  private static boolean isFolder(String path) {
    return exists(path) && Files.isDirectory(Path.of(path));
  }

  static boolean exists(String path) {
    try {
      return Files.exists(Path.of(path), NOFOLLOW_LINKS);
    } catch (InvalidPathException e) {
      return false;
    }
  }
}
