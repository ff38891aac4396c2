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
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** The machine's files. Each folder is listed once. Safe for concurrent use. */
public final class DiskTree implements FileTree {
  /** Searching this many takes about ten seconds. */
  private static final int MAX_ENTRIES = 2_000_000;

  private final Map<Path, Optional<List<Entry>>> listings = new ConcurrentHashMap<>();
  private final AtomicInteger entries = new AtomicInteger();
  private volatile boolean readingAhead;

  /** Starts to list a folder and all below it in the background, while the gate starts. */
  public static DiskTree readingAhead(Path folder) {
    var tree = new DiskTree();
    tree.readingAhead = true;
    Thread.ofPlatform().daemon().name("sandbox-listing").start(() -> tree.readAhead(folder));
    return tree;
  }

  /** Ends the reading ahead, and frees the listings. */
  void forget() {
    readingAhead = false;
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

  /** The planner goes first to last and this goes last to first, so the two share the work. */
  private void readAhead(Path top) {
    Deque<Path> left = new ArrayDeque<>(List.of(top));
    while (readingAhead && !left.isEmpty() && entries.get() < MAX_ENTRIES / 4) {
      Path folder = left.pop();
      for (Entry entry : list(folder).orElse(List.of())) {
        if (entry.kind() == Kind.FOLDER && !entry.name().equals(".git")) {
          left.push(entry.path());
        }
      }
    }
  }

  private Optional<List<Entry>> read(Path folder) {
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
    entries.addAndGet(found.size());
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
