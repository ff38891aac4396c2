package dev.capstile.gateway.sandbox;

import dev.capstile.internal.call.CallerRules;
import dev.capstile.internal.mapping.GuardedFiles;
import dev.capstile.internal.scope.file.PathResolver;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What a sandbox is made from. The paths are real ones.
 *
 * @param folder the working folder, which is {@code call.cwd}
 * @param program what must be readable to start the program
 * @param ownFiles Capstile's own files and folders, which need not exist
 * @param ownLinks the links that lead to them
 * @param guards the names of guarded files, each as a run of segments
 * @param hooked whether hooks hold the program to conditions, limits and asks
 */
public record SandboxSpec(
    CallerRules rules,
    Path folder,
    Path home,
    List<Path> program,
    List<Path> ownFiles,
    List<Path> ownLinks,
    Set<List<String>> guards,
    boolean hooked) {

  /**
   * Follows the links in the paths, which need not be real ones. The command starts with a path.
   */
  public static SandboxSpec resolve(
      CallerRules rules,
      Path folder,
      List<String> command,
      List<Path> ownFiles,
      List<GuardedFiles> guards,
      boolean hooked) {
    List<Path> links = new ArrayList<>();
    List<Path> own = new ArrayList<>();
    for (Path file : ownFiles) {
      Path absolute = file.toAbsolutePath();
      own.add(
          PathResolver.resolve(absolute, absolute.toString(), link -> links.add(link.path()))
              .path());
    }
    Set<List<String>> guarded = new LinkedHashSet<>();
    guards.forEach(each -> guarded.addAll(each.paths().getOrDefault("fs.write", List.of())));
    Path home = PathResolver.realPath(Path.of(PathResolver.expandHome("~")));
    Path project = PathResolver.realPath(folder);
    List<Path> program = ProgramFiles.of(command, project, home);
    return new SandboxSpec(rules, project, home, program, own, links, guarded, hooked);
  }
}
