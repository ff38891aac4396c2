package dev.capstile.gateway.sandbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Spells a plan as bubblewrap's arguments. They go in a file, as bytes, so any name fits. */
final class MountArguments {
  /** Bubblewrap takes 9,000 arguments, and its time grows with the square of the mounts. */
  private static final int MAX_MOUNTS = 2000;

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final List<Path> emptyFolders = new ArrayList<>();
  private final HiddenFiles hidden;

  MountArguments(HiddenFiles hidden) {
    this.hidden = hidden;
  }

  static void requireFit(MountPlan plan) {
    if (plan.mounts().size() > MAX_MOUNTS) {
      throw new SandboxUnavailable(
          "the rules need %d mounts, and a sandbox has at most %d; allow and deny whole folders in place of patterns ('run --print' lists the mounts)"
              .formatted(plan.mounts().size(), MAX_MOUNTS));
    }
  }

  /** Each word is a string or a path. */
  void add(Object... words) {
    for (Object word : words) {
      bytes.writeBytes(word instanceof Path path ? bytesOf(path) : word.toString().getBytes(UTF_8));
      bytes.write(0);
    }
  }

  void add(Mount mount) throws IOException {
    Path path = mount.path();
    switch (mount.kind()) {
      case READ, RESERVED_FOR_GIT -> add("--ro-bind", path, path);
      case WRITE, NEW_FOLDER -> add("--bind", path, path);
      case UNREADABLE -> add("--ro-bind", hidden.standInFor(path), path);
      case EMPTY, RESERVED -> {
        Optional<Path> forGit =
            mount.kind() == Mount.Kind.EMPTY ? hidden.standInForFolder(path) : Optional.empty();
        forGit.ifPresentOrElse(folder -> add("--bind", folder, path), () -> add("--tmpfs", path));
        emptyFolders.add(path);
      }
    }
  }

  /** Comes after all that is mounted in those folders. {@code covered} ones are out of reach. */
  void makeEmptyFoldersReadOnly(Predicate<Path> covered) {
    emptyFolders.stream().filter(covered.negate()).forEach(folder -> add("--remount-ro", folder));
    add("--remount-ro", "/");
  }

  byte[] toBytes() {
    return bytes.toByteArray();
  }

  /** A path's text loses bytes that are not UTF-8. Its URI keeps them. */
  private static byte[] bytesOf(Path path) {
    String text = path.toString();
    if (text.chars().allMatch(c -> c < 0x7f && c != '?')) {
      return text.getBytes(UTF_8);
    }
    String escaped = path.toUri().getRawPath().replace("+", "%2B");
    return URLDecoder.decode(escaped, ISO_8859_1).replaceFirst("/$", "").getBytes(ISO_8859_1);
  }
}
