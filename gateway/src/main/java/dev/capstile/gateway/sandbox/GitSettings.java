package dev.capstile.gateway.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.gateway.process.Executables;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Keeps git from tripping over hidden files, by settings in the program's environment. */
record GitSettings(SandboxSpec spec, MountPlan plan, Map<String, String> env) {
  /**
   * Has git ignore the untracked ones. It takes only one such list, so this one starts with the
   * user's own. {@code shared} is the folder that the program sees.
   */
  void ignoreHiddenFiles(Path shared) throws IOException {
    List<Path> hidden = plan.paths(Mount.Kind.UNREADABLE);
    if (hidden.isEmpty() && plan.paths(Mount.Kind.RESERVED).isEmpty()) {
      return;
    }
    List<String> ignored = new ArrayList<>();
    for (Path list : DiskTree.realPath(usersIgnoreFile()).toList()) {
      if (Files.isRegularFile(list)
          && Files.isReadable(list)
          && plan.accessTo(list) != Access.NONE) {
        ignored.add(new String(Files.readAllBytes(list), UTF_8));
      }
    }
    hidden.forEach(file -> ignored.add(ignoreLine(file)));
    Files.write(shared.resolve("gitignore"), ignored);
    add("core.excludesFile", SandboxSockets.INSIDE.resolve("gitignore").toString());
    ignoreCoveredFolders(shared, ignored);
  }

  /**
   * {@code git stash -u} and {@code git clean} would stop halfway at a folder that they cannot
   * remove. Names such as {@code .github} are real elsewhere, so this list is only the project's.
   */
  private void ignoreCoveredFolders(Path shared, List<String> ignored) throws IOException {
    Path top = TrackedFiles.workingTreeAt(spec.folder()).orElse(null);
    if (top == null) {
      return;
    }
    List<String> lines = new ArrayList<>(ignored);
    for (Mount mount : plan.mounts().values()) {
      Path path = mount.path();
      boolean covered =
          switch (mount.kind()) {
            case EMPTY, RESERVED -> true;
            case NEW_FOLDER -> path.endsWith(HeldNames.WORKTREES);
            case READ, WRITE, UNREADABLE, RESERVED_FOR_GIT -> false;
          };
      if (covered && TrackedFiles.repositoryOf(path).filter(top::equals).isPresent()) {
        lines.add(ignoreLine(path));
      }
    }
    Files.write(shared.resolve("project-gitignore"), lines);
    Files.writeString(
        shared.resolve("project-gitconfig"),
        "[core]\nexcludesFile = " + SandboxSockets.INSIDE.resolve("project-gitignore") + "\n");
    for (Path git : TrackedFiles.gitFolderOf(top).toList()) {
      add(
          "includeIf.gitdir:" + pattern(git) + ".path",
          SandboxSockets.INSIDE.resolve("project-gitconfig").toString());
    }
  }

  private String ignoreLine(Path file) {
    return "/" + pattern(TrackedFiles.repositoryOf(file).orElse(spec.folder()).relativize(file));
  }

  private static String pattern(Path path) {
    return path.toString().replaceAll("[\\\\*?\\[ ]", "\\\\$0").replace('\n', '?');
  }

  /** Has git compare only what a stand-in shares with the tracked file that it covers. */
  void compareSizeAndTimeOnly() {
    add("core.checkStat", "minimal");
    add("core.trustctime", "false");
  }

  /** Git is asked outside any repository, so it reads nothing that an agent may have written. */
  private String usersIgnoreFile() throws IOException {
    String usual = spec.home().resolve(".config/git/ignore").toString();
    Optional<Path> git = Executables.find("git", "/usr/bin:/bin:/usr/local/bin");
    if (git.isEmpty()) {
      return usual;
    }
    var builder =
        new ProcessBuilder(git.get().toString(), "-C", "/", "config", "--path", "core.excludesFile")
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    builder.environment().clear();
    builder.environment().put("HOME", spec.home().toString());
    try (InputStream answer = builder.start().getInputStream()) {
      String named = new String(answer.readAllBytes(), UTF_8).strip();
      return named.isEmpty() ? usual : named;
    }
  }

  private void add(String key, String value) {
    String count = env.getOrDefault("GIT_CONFIG_COUNT", "");
    int index = count.matches("\\d{1,4}") ? Integer.parseInt(count) : 0;
    env.put("GIT_CONFIG_KEY_" + index, key);
    env.put("GIT_CONFIG_VALUE_" + index, value);
    env.put("GIT_CONFIG_COUNT", String.valueOf(index + 1));
  }
}
