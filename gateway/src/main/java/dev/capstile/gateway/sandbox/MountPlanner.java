package dev.capstile.gateway.sandbox;

import dev.capstile.gateway.sandbox.FileRules.Summary;
import dev.capstile.gateway.sandbox.FileTree.Entry;
import dev.capstile.gateway.sandbox.FileTree.Kind;
import dev.capstile.gateway.sandbox.PathPatterns.Position;
import dev.capstile.internal.scope.file.DependencyFolders;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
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

  private final SandboxSpec spec;
  private final FileTree tree;
  private final FileRules rules;
  private final RuleSearch search;
  private final HeldNames held;
  private final Map<Path, String> guarded = new HashMap<>();

  /**
   * A folder that the walk has reached.
   *
   * @param access what the program can do with an entry that gets no mount of its own
   * @param most the most that anything in it may get
   * @param searched whether patterns that start with {@code **} are looked for in it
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
    this.search = rules.search();
    this.held = new HeldNames(spec, rules, tree);
  }

  static MountPlan plan(SandboxSpec spec, FileTree tree) {
    return new MountPlanner(spec, tree).plan();
  }

  private MountPlan plan() {
    Position top = rules.at(ROOT);
    Map<Path, Mount> mounts = new LinkedHashMap<>();
    contents(new Folder(ROOT, top, rules.summary(top, ROOT), Access.NONE, Access.WRITE, true, null))
        .forEach(mount -> mounts.put(mount.path(), mount));
    return new MountPlan(mounts, guarded);
  }

  private List<Mount> contents(Folder folder) {
    List<Mount> mounts = new ArrayList<>();
    Set<String> names = namesToHold(folder);
    for (Entry entry : entries(folder)) {
      if (!names.contains(entry.name())) {
        visit(folder, entry, mounts);
      }
      if (entry.name().equalsIgnoreCase("HEAD")) {
        noteIfBareRepository(folder);
      }
    }
    for (String name : names) {
      visit(folder, entry(folder.path().resolve(name)), mounts);
    }
    return mounts;
  }

  /** The rules give these files, and tests make such repositories, so they get no mounts. */
  private void noteIfBareRepository(Folder folder) {
    if (folder.access() == Access.WRITE && folder.git() == null && !folder.summary().guarded()) {
      GitFolder.launchFilesOf(folder.path(), tree)
          .forEach(file -> guarded.put(file, tree.changedAt(file).toString()));
    }
  }

  /** The names that matter whether or not they exist. */
  private Set<String> namesToHold(Folder folder) {
    Set<String> names = new TreeSet<>(search.namesSpeltOut(folder.at()));
    names.addAll(held.in(folder.path()));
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
    return search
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
    if (parent.path().equals(ROOT) && KERNEL_FOLDERS.contains(entry.name())) {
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
      summary = rules.summary(search.withoutSearch(at, true), entry.path());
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
      if (!held.isFixed(path)) {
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
      // The project, and a folder that the user gives, are searched wherever they lie.
      at = rules.at(path);
      searched = true;
    } else if (summary.system() && !parent.summary().system()) {
      // Not the system's folders, where a pattern such as *.pem would hide the certificates.
      at = search.withoutSearch(at, true);
      searched = false;
    } else if (searched
        && summary.unsearched()
        && !summary.givenByUser()
        && !parent.summary().unsearched()
        && parent.access() == Access.NONE) {
      // Nor a toolchain or the program's own folder, which are large and hold sample keys.
      at = search.withoutSearch(at, false);
      searched = false;
    } else if (path.getNameCount() == 1
        && PRIVATE_FOLDERS.contains(entry.name())
        && !path.equals(spec.folder())) {
      at = search.withoutBroadAllows(at);
    }
    if (DependencyFolders.OF_PACKAGES.contains(entry.name()) && !summary.guarded()) {
      at = search.withoutShippedSearch(at);
    } else if (entry.name().equals(".git")
        && !parent.summary().guarded()
        && summary.folder() != Access.WRITE
        && rules.summary(search.withoutGuards(at), path).folder() == Access.WRITE) {
      // Only its guard keeps git from committing, so less is held: see GitFolder.
      at = search.withoutGuards(at);
      git = path;
    } else if (entry.name().equals("objects") && isGitFolder(parent)) {
      at = search.withoutSearch(at, false);
      git = null;
    }
    summary = rules.summary(at, path);
    Access access = held.isFixed(path) ? summary.folder().atMost(Access.READ) : summary.folder();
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
      if (held.isReserved(path) || summary.file() != Access.WRITE) {
        if (!held.isTemporary(path)) {
          mounts.add(new Mount(path, Mount.Kind.RESERVED));
          for (String name : held.preparedIn(path)) {
            visit(
                enter(parent, entry, at),
                new Entry(path.resolve(name), name, Kind.MISSING),
                mounts);
          }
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
