package dev.capstile.gateway.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The machine's files. Each folder is listed once. Safe for concurrent use. */
public final class DiskTree implements FileTree {
  /** Searching this many takes about ten seconds. */
  private static final int MAX_ENTRIES = 2_000_000;

  /**
   * A search that has come this far is a long one, for which the bulk listing is worth the wait.
   */
  private static final int LONG_SEARCH = 1000;

  private final Map<Path, Optional<List<Entry>>> listings = new ConcurrentHashMap<>();
  private final AtomicInteger entries = new AtomicInteger();
  private final @Nullable BulkListing ahead;

  public DiskTree() {
    this.ahead = null;
  }

  private DiskTree(Path folder) {
    this.ahead = new BulkListing(folder);
  }

  /** Starts to list a folder and all below it in the background, while the gate starts. */
  public static DiskTree readingAhead(Path folder) {
    return new DiskTree(folder);
  }

  /** Ends the reading ahead, and frees the listings. */
  void forget() {
    if (ahead != null) {
      ahead.close();
    }
    listings.clear();
  }

  @Override
  public Kind kindOf(Path path) {
    Kind kind = kindOnDisk(path);
    return kind != Kind.MISSING && Placeholders.isOne(path) ? Kind.MISSING : kind;
  }

  @Override
  public Optional<List<Entry>> list(Path folder) {
    if (entries.get() > MAX_ENTRIES) {
      throw new SandboxUnavailable(
          "more than 2,000,000 files would have to be searched for those that the rules deny or"
              + " guard; allow fewer folders (the search had reached %s)".formatted(folder));
    }
    return listings.computeIfAbsent(folder, this::read);
  }

  @Override
  public String targetOf(Path link) {
    try {
      return Files.readSymbolicLink(link).toString();
    } catch (IOException gone) {
      return "";
    }
  }

  @Override
  public Instant changedAt(Path path) {
    try {
      return ((FileTime) Files.getAttribute(path, "unix:ctime", NOFOLLOW_LINKS)).toInstant();
    } catch (IOException gone) {
      return Instant.EPOCH;
    }
  }

  @Override
  public List<Path> sockets() {
    try {
      return new String(Files.readAllBytes(Path.of("/proc/net/unix")), UTF_8)
          .lines()
          .filter(line -> line.contains(" /"))
          .map(line -> line.substring(line.indexOf(" /") + 1))
          .distinct()
          .flatMap(DiskTree::realPath)
          .toList();
    } catch (IOException e) {
      throw new SandboxUnavailable("the machine's sockets cannot be listed: " + e.getMessage());
    }
  }

  /** Nothing if the file does not exist. */
  static Stream<Path> realPath(String path) {
    try {
      return Stream.of(Path.of(path).toRealPath());
    } catch (IOException | InvalidPathException missing) {
      return Stream.empty();
    }
  }

  private Optional<List<Entry>> read(Path folder) {
    Optional<List<Entry>> found =
        Optional.ofNullable(ahead)
            .flatMap(bulk -> bulk.of(folder, entries.get() > LONG_SEARCH))
            .or(() -> readOneByOne(folder));
    found.ifPresent(list -> entries.addAndGet(list.size()));
    return found;
  }

  private static Optional<List<Entry>> readOneByOne(Path folder) {
    List<Entry> found = new ArrayList<>();
    try (DirectoryStream<Path> paths = Files.newDirectoryStream(folder)) {
      for (Path path : paths) {
        Kind kind = kindOnDisk(path);
        if (kind != Kind.MISSING) {
          found.add(new Entry(path, String.valueOf(path.getFileName()), kind));
        } else if (!Files.notExists(path, NOFOLLOW_LINKS)) {
          return Optional.empty();
        }
      }
    } catch (IOException | DirectoryIteratorException unreadable) {
      return Optional.empty();
    }
    return Optional.of(found);
  }

  private static Kind kindOnDisk(Path path) {
    try {
      var file = Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
      if (file.isRegularFile()) {
        return Kind.FILE;
      }
      return file.isDirectory() ? Kind.FOLDER : file.isSymbolicLink() ? Kind.LINK : Kind.SPECIAL;
    } catch (IOException missing) {
      return Kind.MISSING;
    }
  }
}
