package dev.capstile.internal.mapping;

import static java.util.Objects.requireNonNull;

import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.rules.Need;
import dev.capstile.internal.rules.Need.Kind;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.file.OwnFiles;
import dev.capstile.internal.scope.file.ResolvedPath;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Gathers the needs of one call, each once, in the order of the mapping. */
final class NeedCollector {
  /** A file need on an argument of such a name says where a tool's shell line starts. */
  private static final Set<String> WORKING_FOLDER = Set.of("folder", "folders", "cwd");

  private final TemplateFiller filler;
  private final Path root;
  private final Set<Need> mentioned = new LinkedHashSet<>();
  private final OwnFiles own;
  private final GuardedFiles guards;
  private final FolderContents contents = new FolderContents();
  private final Set<Need> needs = new LinkedHashSet<>();
  private final Set<ListedFolder> listings = new LinkedHashSet<>();
  private final List<WalkedFolder> walkedFolders = new ArrayList<>();
  private Effect effect;

  NeedCollector(
      TemplateFiller filler, Path root, Effect effect, OwnFiles own, GuardedFiles guards) {
    this.root = root;
    this.filler = filler;
    this.effect = effect;
    this.own = own;
    this.guards = guards;
  }

  List<Need> needs() {
    return List.copyOf(needs);
  }

  List<Need> mentioned() {
    return List.copyOf(mentioned);
  }

  List<WalkedFolder> walkedFolders() {
    return List.copyOf(walkedFolders);
  }

  List<ListedFolder> listings() {
    return List.copyOf(listings);
  }

  /** The tool's effect, unless a need has made this call a write. */
  Effect effect() {
    return effect;
  }

  /**
   * Adds the needs that apply to the call.
   *
   * @param mayOpenOwn is asked if a {@code whole} folder holds one of Capstile's own files
   */
  void addAll(List<NeedTemplate> applying, BooleanSupplier mayOpenOwn) throws Refusal {
    for (NeedTemplate need : applying) {
      NeedScopeTemplate scope = need.scope();
      if (scope != null && scope.isCommandLine()) {
        addLines(need, filler.texts(scope), workingFolders(applying));
      } else {
        add(need, mayOpenOwn);
      }
    }
  }

  private void addLines(NeedTemplate need, List<String> lines, List<Path> folders) throws Refusal {
    for (String line : lines) {
      noteEffect(need);
      var shell = new ShellNeeds(need.name(), root, own, guards);
      for (Path folder : folders) {
        shell.add(line, folder);
      }
      needs.addAll(shell.needs);
      mentioned.addAll(shell.mentioned);
      walkedFolders.addAll(shell.walkedFolders);
    }
  }

  private List<Path> workingFolders(List<NeedTemplate> applying) throws Refusal {
    List<Path> folders = new ArrayList<>();
    for (NeedTemplate need : applying) {
      NeedScopeTemplate scope = need.scope();
      if (scope != null
          && Resource.FILE.equals(scope.type())
          && need.arguments().anyMatch(WORKING_FOLDER::contains)) {
        filler.fill(scope).forEach(folder -> folders.add(requireNonNull(folder.file()).path()));
      }
    }
    return folders.isEmpty() ? List.of(root) : folders;
  }

  private void add(NeedTemplate need, BooleanSupplier mayOpenOwn) throws Refusal {
    NeedScopeTemplate scope = need.scope();
    if (scope == null) {
      noteEffect(need);
      needs.add(Need.of(need.name(), null));
      return;
    }
    for (ResolvedResource target : filler.fill(scope)) {
      noteEffect(need);
      if (need.spec().whole()) {
        needs.add(new Need(need.name(), target.resource(), Kind.WHOLE, null));
      }
      ResolvedPath file = target.file();
      if (file != null) {
        addFile(need, file, mayOpenOwn);
      } else {
        addOrdinary(need.name(), target.resource());
      }
      // Whoever denies .env means it also where .env is a link, and a URL however %2F is read.
      target
          .links()
          .forEach(link -> needs.add(new Need(need.name(), link, Kind.UNLESS_DENIED, null)));
      if (target.hasSlashInSegment()) {
        // If the tool splits it after all, it reaches something that no deny was asked about.
        needs.add(new Need(need.name(), null, Kind.UNLESS_DENIED, null));
      }
    }
  }

  private void noteEffect(NeedTemplate need) {
    if (need.spec().writes()) {
      effect = Effect.WRITE;
    }
  }

  private void addOrdinary(String name, Resource resource) {
    if (!needs.contains(new Need(name, resource, Kind.WHOLE, null))) {
      needs.add(Need.of(name, resource));
    }
  }

  private void addFile(NeedTemplate need, ResolvedPath file, BooleanSupplier mayOpenOwn)
      throws Refusal {
    String name = need.name();
    add(
        name,
        List.of(file),
        need.spec().subtree()
            || (need.spec().whole() && own.liesUnder(file.resource()) && mayOpenOwn.getAsBoolean())
            || need.receives() != null);
    if (need.spec().lists()) {
      listings.add(new ListedFolder(name, file, need.spec().excludeWith(), own, guards));
    }
    if (need.spec().parents()) {
      add(name, FolderContents.missingParents(file), false);
    }
    if (need.spec().subtree()) {
      // Moving or deleting a folder takes its links along; searching it may follow them.
      add(
          name,
          effect == Effect.READ ? contents.reachable(file) : contents.moved(file, file),
          true);
    }
    if (need.receives() != null) {
      for (ResolvedResource source : filler.fill(need.receives())) {
        if (source.file() != null) {
          add(name, contents.moved(source.file(), file), true);
        }
      }
    }
  }

  private void add(String name, Collection<ResolvedPath> files, boolean withAllBelow) {
    for (ResolvedPath file : files) {
      Resource resource = file.resource();
      List<String> guarded = guards.in(name, resource);
      if (own.contains(resource) || (withAllBelow && own.liesUnder(resource))) {
        needs.add(new Need(name, resource, Kind.OWN_FILE, null));
      } else if (guarded.isEmpty()) {
        addOrdinary(name, resource);
      } else {
        guarded.forEach(guard -> needs.add(new Need(name, resource, Kind.GUARDED, guard)));
      }
    }
  }
}
