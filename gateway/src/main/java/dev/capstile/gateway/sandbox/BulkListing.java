package dev.capstile.gateway.sandbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.capstile.gateway.sandbox.FileTree.Entry;
import dev.capstile.gateway.sandbox.FileTree.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The listings of a whole tree, made in the background by GNU {@code find}. It takes each file's
 * kind from the folder, where Java must ask the kernel about every file. If {@code find} is missing
 * or reports any fault, there are no listings.
 */
final class BulkListing {
  /** About a million files. */
  private static final int MAX_BYTES = 32 << 20;

  /** Folders that are seldom searched to the bottom. */
  private static final List<String> SKIPPED = List.of(".git", "node_modules", "site-packages");

  private final CompletableFuture<Map<Path, List<Entry>>> listings = new CompletableFuture<>();
  private final CompletableFuture<Process> find = new CompletableFuture<>();
  private final Path top;

  /** {@code top} is an absolute path. */
  BulkListing(Path top) {
    this.top = top;
    Thread.ofPlatform().daemon().name("sandbox-listing").start(this::read);
  }

  /** A folder's entries; empty if they are not known, or not yet and {@code wait} is false. */
  Optional<List<Entry>> of(Path folder, boolean wait) {
    return folder.startsWith(top) && (wait || listings.isDone())
        ? Optional.ofNullable(listings.join().get(folder))
        : Optional.empty();
  }

  /** Ends the listing, and frees what it has found. */
  void close() {
    var _ = find.thenAccept(Process::destroyForcibly);
    listings.obtrudeValue(Map.of());
  }

  private void read() {
    // Each file is its kind, its name, a slash, and its depth up to a zero byte.
    List<String> words =
        new ArrayList<>(
            List.of("/usr/bin/find", top.toString(), "-mindepth", "1", "-printf", "%y%f/%d\\0"));
    words.addAll(List.of("(", "-false"));
    SKIPPED.forEach(name -> words.addAll(List.of("-o", "-name", name)));
    words.addAll(List.of(")", "-prune"));
    var builder = new ProcessBuilder(words).redirectError(ProcessBuilder.Redirect.DISCARD);
    builder.environment().clear();
    try {
      Process process = builder.start();
      find.complete(process);
      byte[] output;
      try (InputStream in = process.getInputStream()) {
        output = in.readNBytes(MAX_BYTES);
      }
      if (output.length < MAX_BYTES && process.onExit().join().exitValue() == 0) {
        listings.complete(parse(output));
      }
    } catch (IOException _) {
      // Each folder is then listed when it is needed.
    } finally {
      listings.complete(Map.of());
    }
  }

  /** A name that is not ASCII may not survive as text, so a folder that holds one is left out. */
  private Map<Path, List<Entry>> parse(byte[] output) {
    Map<Path, List<Entry>> found = new HashMap<>();
    List<@Nullable Folder> above = new ArrayList<>();
    List<Path> incomplete = new ArrayList<>();
    above.add(open(top, found));
    for (int at = 0; at < output.length; at++) {
      Kind kind = kindOf(output[at]);
      int start = ++at;
      boolean ascii = true;
      for (; output[at] != '/'; at++) {
        ascii &= output[at] > 0;
      }
      String name = new String(output, start, at - start, ISO_8859_1);
      int depth = 0;
      while (output[++at] != 0) {
        depth = depth * 10 + output[at] - '0';
      }
      while (above.size() > depth) {
        above.removeLast();
      }
      Folder parent = above.getLast();
      Folder child = null;
      if (parent != null && !ascii) {
        incomplete.add(parent.path());
      } else if (parent != null) {
        Path path = parent.path().resolve(name);
        parent.entries().add(new Entry(path, name, kind));
        if (kind == Kind.FOLDER && !SKIPPED.contains(name)) {
          child = open(path, found);
        }
      }
      above.add(child);
    }
    incomplete.forEach(found::remove);
    return found;
  }

  private record Folder(Path path, List<Entry> entries) {}

  private static Folder open(Path path, Map<Path, List<Entry>> found) {
    var folder = new Folder(path, new ArrayList<>());
    found.put(path, folder.entries());
    return folder;
  }

  private static Kind kindOf(byte letter) {
    return switch (letter) {
      case 'f' -> Kind.FILE;
      case 'd' -> Kind.FOLDER;
      case 'l' -> Kind.LINK;
      default -> Kind.SPECIAL;
    };
  }
}
