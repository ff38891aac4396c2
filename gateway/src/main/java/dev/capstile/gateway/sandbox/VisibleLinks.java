package dev.capstile.gateway.sandbox;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Mounts are made at real paths, and programs use others: {@code /bin}, or a {@code ~/.gitconfig}
 * that is a link. So the links near the mounts are made again, if they lead to something visible.
 */
final class VisibleLinks {
  private VisibleLinks() {}

  /**
   * Each link with its real target.
   *
   * @param extra more paths that exist in the sandbox
   * @param searchPath the program's {@code PATH}
   */
  static Map<Path, Path> of(MountPlan plan, Path home, List<Path> extra, String searchPath) {
    Set<Path> present = new HashSet<>();
    Stream.concat(plan.mounts().keySet().stream(), extra.stream())
        .forEach(
            path -> {
              for (Path at = path; at != null; at = at.getParent()) {
                present.add(at);
              }
            });
    Set<Path> folders = new TreeSet<>(present);
    present.add(home.resolve(".cache"));
    folders.addAll(List.of(home, home.resolve(".config")));
    Stream.of(searchPath.split(":"))
        .filter(folder -> folder.startsWith("/"))
        .flatMap(DiskTree::realPath)
        .forEach(folders::add);
    List<Path> covered = Stream.concat(plan.restrictions().stream(), extra.stream()).toList();
    folders.removeIf(
        folder ->
            plan.accessTo(folder) != Access.NONE
                || folder.equals(Path.of("/tmp"))
                || !Files.isDirectory(folder, NOFOLLOW_LINKS)
                || covered.stream().anyMatch(folder::startsWith));
    Map<Path, Path> links = new TreeMap<>();
    var tree = new DiskTree();
    for (Path folder : folders) {
      for (FileTree.Entry entry : tree.list(folder).orElse(List.of())) {
        if (entry.kind() == FileTree.Kind.LINK && !present.contains(entry.path())) {
          DiskTree.realPath(entry.path().toString())
              .filter(target -> present.contains(target) || plan.accessTo(target) != Access.NONE)
              .forEach(target -> links.put(entry.path(), target));
        }
      }
    }
    return links;
  }
}
