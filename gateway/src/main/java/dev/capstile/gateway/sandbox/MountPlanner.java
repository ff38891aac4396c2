package dev.capstile.gateway.sandbox;

import static java.util.Objects.requireNonNull;

import dev.capstile.gateway.sandbox.FileRules.Summary;
import dev.capstile.gateway.sandbox.FileTree.Entry;
import dev.capstile.gateway.sandbox.FileTree.Kind;
import dev.capstile.gateway.sandbox.PathPatterns.Position;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out the mounts from the rules and the files, and changes nothing. It walks down from the
 * root, goes only where the rules tell files apart, and adds a mount wherever the access changes.
 */
final class MountPlanner {
  private static final Path ROOT = Path.of("/");
  private static final Path TMP = Path.of("/tmp");

  /** The sandbox has its own, or none. */
  private static final Set<String> KERNEL_FOLDERS = Set.of("proc", "dev", "sys");

  /** They hold other programs' sockets, so a rule must name what it wants in them. */
  private static final Set<String> PRIVATE_FOLDERS = Set.of("tmp", "run");

  /** Packages ship certificates, sample keys and editors' settings, and installers replace them. */
  private static final Set<String> PACKAGE_FOLDERS = Set.of("node_modules", "site-packages");

  /**
   * The guarded names that a program acts on as soon as they appear in a project, each with a file
   * that stands for it. Every reserved name shows in the project during a run, so the rarer ones
   * are left to {@link PlantedFiles}.
   */
  private static final List<Path> RESERVED_IN_PROJECT =
      Stream.of(
              ".claude/settings.json",
              ".codex/config.toml",
              ".cursor/hooks.json",
              ".envrc",
              ".gemini/settings.json",
              ".mcp.json",
              ".vscode/tasks.json")
          .map(Path::of)
          .toList();

  private final SandboxSpec spec;
  private final FileTree tree;
  private final FileRules rules;
  private final Map<Path, String> guarded = new HashMap<>();

  /** Folders in which nothing may be added, removed or renamed. */
  private final Set<Path> fixed = new HashSet<>();

  private final Set<Path> reserved = new HashSet<>();

  /** Own files that come and go, such as SQLite's journal. A placeholder would be in their way. */
  private final Set<Path> temporary = new HashSet<>();

  /**
   * A folder that the walk has reached.
   *
   * @param access what the program can do with an entry that gets no mount of its own
   * @param most the most that anything in it may get
   * @param git the {@code .git} folder that this is in, if git may write there
   */
  private record Folder(
      Path path,
      Position at,
      Summary summary,
      Access access,
      Access most,
      boolean searched,
      @Nullable Path git) {}

  private MountPlanner(SandboxSpec spec, FileTree tree) {
    this.spec = spec;
    this.tree = tree;
    this.rules = new FileRules(spec, tree.sockets());
  }

  static MountPlan plan(SandboxSpec spec, FileTree tree) {
    return new MountPlanner(spec, tree).plan();
  }

  private MountPlan plan() {
    findNamesToHold();
    Position top = rules.at(ROOT);
    Map<Path, Mount> mounts = new LinkedHashMap<>();
    contents(new Folder(ROOT, top, rules.summary(top, ROOT), Access.NONE, Access.WRITE, true, null))
        .forEach(mount -> mounts.put(mount.path(), mount));
    return new MountPlan(mounts, guarded);
  }

  private void findNamesToHold() {
    for (Path name : RESERVED_IN_PROJECT) {
      Path file = spec.folder().resolve(name);
      if (rules.summary(rules.at(file), file).file() != Access.WRITE) {
        reserved.add(spec.folder().resolve(name.getName(0)));
        fixed.add(spec.folder().resolve(name.getName(0)));
      }
    }
    // A link cannot be covered by a mount.
    spec.ownLinks().forEach(link -> fixed.add(link.getParent()));
    for (Path file : spec.ownFiles()) {
      if (spec.ownFiles().stream().anyMatch(other -> isCompanion(file, other))) {
        temporary.add(file);
        if (!spec.folder().startsWith(requireNonNull(file.getParent()))) {
          fixed.add(file.getParent());
        }
      }
    }
  }

  private static boolean isCompanion(Path file, Path of) {
    return !file.startsWith(of) && file.toString().startsWith(of.toString());
  }

  private List<Mount> contents(Folder folder) {
    List<Mount> mounts = new ArrayList<>();
    Set<String> held = namesToHold(folder);
    for (Entry entry : entries(folder)) {
      if (!held.contains(entry.name())) {
        visit(folder, entry, mounts);
      }
    }
    for (String name : held) {
      Path path = folder.path().resolve(name);
      visit(folder, new Entry(path, name, tree.kindOf(path)), mounts);
    }
    return mounts;
  }

  /** The names that matter whether or not they exist. */
  private Set<String> namesToHold(Folder folder) {
    Set<String> names = rules.namesSpeltOut(folder.at());
    int depth = folder.path().getNameCount();
    for (Path path : List.of(spec.folder(), spec.home())) {
      if (path.getNameCount() > depth && path.startsWith(folder.path())) {
        names.add(path.getName(depth).toString());
      }
    }
    if (folder.path().equals(spec.folder())) {
      reserved.forEach(path -> names.add(String.valueOf(path.getFileName())));
    }
    if (isGitFolder(folder)) {
      names.addAll(GitFolder.HELD);
    }
    return names;
  }

  private List<Entry> entries(Folder folder) {
    if (folder.summary().uniform() && folder.summary().folder() == folder.access()) {
      return folder.git() == null ? List.of() : tree.list(folder.path()).orElse(List.of());
    }
    if (folder.access() != Access.NONE) {
      return tree.list(folder.path()).orElse(List.of());
    }
    return rules
        .onlyNamesGiven(folder.at())
        .map(
            names ->
                names.stream()
                    .map(name -> entry(folder.path().resolve(name)))
                    .filter(entry -> entry.kind() != Kind.MISSING)
                    .toList())
        .or(() -> tree.list(folder.path()))
        .orElse(List.of());
  }

  private Entry entry(Path path) {
    return new Entry(path, String.valueOf(path.getFileName()), tree.kindOf(path));
  }

  private void visit(Folder parent, Entry entry, List<Mount> mounts) {
    if (parent.path().getNameCount() == 0 && KERNEL_FOLDERS.contains(entry.name())) {
      return;
    }
    Position at = parent.at().child(entry.name());
    switch (entry.kind()) {
      case FILE, SPECIAL -> file(parent, entry, at, mounts);
      case FOLDER -> folder(parent, entry, at, mounts);
      case MISSING -> missing(parent, entry, at, mounts);
      case LINK -> {
        if (parent.access() == Access.WRITE
            && (isHeldInGit(parent, entry)
                || isGuarded(entry, at, rules.summary(at, entry.path()).file())
                || (rules.leadsToGuard(at) && !rules.summary(at, entry.path()).guarded()))) {
          guarded.put(entry.path(), tree.targetOf(entry.path()));
        }
      }
    }
  }

  private void file(Folder parent, Entry entry, Position at, List<Mount> mounts) {
    Summary summary = rules.summary(at, entry.path());
    if (summary.system() && !parent.summary().system()) {
      summary = rules.summary(rules.withoutSearch(at, true), entry.path());
    }
    Access access = summary.file().atMost(parent.most());
    if (entry.kind() == Kind.SPECIAL && !rules.names(entry.path())) {
      access = Access.NONE;
    }
    if (isHeldInGit(parent, entry)) {
      access = access.atMost(Access.READ);
    }
    if (access != parent.access()) {
      mounts.add(Mount.of(entry.path(), access, false));
      noteIfGuarded(parent, entry, at, access);
    }
  }

  private void folder(Folder parent, Entry entry, Position at, List<Mount> mounts) {
    Folder folder = enter(parent, entry, at);
    Path path = entry.path();
    if (folder.access() != Access.NONE
        && !folder.summary().uniform()
        && tree.list(path).isEmpty()) {
      // What it holds is unknown, and may be denied.
      if (parent.access() != Access.NONE) {
        mounts.add(new Mount(path, Mount.Kind.EMPTY));
      }
      if (parent.access() == Access.WRITE) {
        guarded.put(path, "");
      }
      return;
    }
    List<Mount> below = contents(folder);
    boolean needed =
        switch (folder.access()) {
          // A mount cannot be renamed, so what is held below it stays where the rules expect it.
          case WRITE -> !below.isEmpty();
          case READ -> false;
          case NONE ->
              !path.equals(TMP)
                  && (path.equals(spec.folder())
                      || path.equals(spec.home())
                      || (parent.path().equals(TMP) && !below.isEmpty()));
        };
    if (needed || folder.access() != parent.access()) {
      mounts.add(Mount.of(path, folder.access(), true));
      if (!fixed.contains(path)) {
        noteIfGuarded(parent, entry, at, folder.access());
      }
    }
    mounts.addAll(below);
  }

  /** Applies what is special about a folder: which patterns go on into it, and its access. */
  private Folder enter(Folder parent, Entry entry, Position from) {
    Path path = entry.path();
    Position at = from;
    Summary summary = rules.summary(at, path);
    boolean searched = parent.searched();
    Path git = parent.git();
    if ((path.equals(spec.folder()) && SystemFiles.mayBeProject(path))
        || (!searched && summary.givenByUser() && !parent.summary().givenByUser())) {
      at = rules.at(path);
      searched = true;
    } else if (summary.system() && !parent.summary().system()) {
      at = rules.withoutSearch(at, true);
      searched = false;
    } else if (searched
        && summary.unsearched()
        && !summary.givenByUser()
        && !parent.summary().unsearched()
        && parent.access() == Access.NONE) {
      at = rules.withoutSearch(at, false);
      searched = false;
    } else if (path.getNameCount() == 1
        && PRIVATE_FOLDERS.contains(entry.name())
        && !path.equals(spec.folder())) {
      at = rules.withoutBroadAllows(at);
    }
    if (PACKAGE_FOLDERS.contains(entry.name()) && !summary.guarded()) {
      at = rules.withoutShippedSearch(at);
    } else if (entry.name().equals(".git")
        && !parent.summary().guarded()
        && summary.folder() != Access.WRITE
        && rules.summary(rules.withoutGuards(at), path).folder() == Access.WRITE) {
      at = rules.withoutGuards(at);
      git = path;
    } else if (entry.name().equals("objects") && isGitFolder(parent)) {
      at = rules.withoutSearch(at, false);
      git = null;
    }
    summary = rules.summary(at, path);
    Access access = fixed.contains(path) ? summary.folder().atMost(Access.READ) : summary.folder();
    if (isHeldInGit(parent, entry)) {
      return new Folder(path, at, summary, access.atMost(Access.READ), Access.READ, searched, null);
    }
    return new Folder(
        path, at, summary, access.atMost(parent.most()), parent.most(), searched, git);
  }

  private void missing(Folder parent, Entry entry, Position at, List<Mount> mounts) {
    Path path = entry.path();
    Summary summary = rules.summary(at, path);
    if (parent.access() == Access.WRITE) {
      if (isHeldInGit(parent, entry)) {
        GitFolder.reservation(entry.name()).ifPresent(kind -> mounts.add(new Mount(path, kind)));
        return;
      }
      if (reserved.contains(path) || summary.file() != Access.WRITE) {
        if (!temporary.contains(path)) {
          mounts.add(new Mount(path, Mount.Kind.RESERVED));
        }
        return;
      }
    }
    Folder folder = enter(parent, entry, at);
    List<Mount> below = new ArrayList<>();
    for (String name : namesToHold(folder)) {
      visit(folder, new Entry(path.resolve(name), name, Kind.MISSING), below);
    }
    if (folder.access() == Access.WRITE && (parent.access() != Access.WRITE || !below.isEmpty())) {
      mounts.add(new Mount(path, Mount.Kind.NEW_FOLDER));
    } else if (parent.access() == Access.WRITE && folder.access() != Access.WRITE) {
      mounts.add(new Mount(path, Mount.Kind.RESERVED));
      return;
    }
    mounts.addAll(below);
  }

  private void noteIfGuarded(Folder parent, Entry entry, Position at, Access access) {
    if (parent.access() == Access.WRITE
        && (isHeldInGit(parent, entry) || isGuarded(entry, at, access))) {
      guarded.put(entry.path(), "");
    }
  }

  private boolean isGuarded(Entry entry, Position at, Access access) {
    return access != Access.WRITE && (rules.summary(at, entry.path()).guarded() || rules.isOwn(at));
  }

  private boolean isHeldInGit(Folder parent, Entry entry) {
    return parent.git() != null && GitFolder.HELD.contains(entry.name()) && isGitFolder(parent);
  }

  private boolean isGitFolder(Folder folder) {
    Path git = folder.git();
    return git != null && GitFolder.isOne(folder.path(), git, tree);
  }
}
