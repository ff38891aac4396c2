package dev.capstile.internal.mapping;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Reason;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.rules.Need;
import dev.capstile.internal.rules.Need.Kind;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.file.OwnFiles;
import dev.capstile.internal.scope.file.PathResolver;
import dev.capstile.internal.scope.shell.LinePart;
import dev.capstile.internal.scope.shell.LinePart.Certainty;
import dev.capstile.internal.scope.shell.LineTooLarge;
import dev.capstile.internal.scope.shell.ShellLine;
import dev.capstile.internal.scope.url.UrlParser;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the parts of one shell line into needs. */
final class ShellNeeds {
  private final String runCapability;
  private final Path root;
  private final OwnFiles own;
  private final GuardedFiles guards;

  /** What the line needs in any case. */
  final List<Need> needs = new ArrayList<>();

  /** See {@link ResolvedNeeds#mentioned}. */
  final List<Need> mentioned = new ArrayList<>();

  /** See {@link ResolvedNeeds#walkedFolders}. */
  final List<WalkedFolder> walkedFolders = new ArrayList<>();

  ShellNeeds(String runCapability, Path root, OwnFiles own, GuardedFiles guards) {
    this.runCapability = runCapability;
    this.root = root;
    this.own = own;
    this.guards = guards;
  }

  /** Adds a line that starts in {@code folder}. */
  void add(String line, Path folder) throws Refusal {
    try {
      ShellLine.read(line, folder).forEach(this::add);
    } catch (LineTooLarge e) {
      throw new Refusal(Reason.TOO_LARGE, String.valueOf(e.getMessage()));
    }
    if (needs.isEmpty()) {
      // A line that does nothing still starts a shell, which takes some rule.
      needs.add(Need.of(runCapability, new Resource(Resource.COMMAND, List.of("true"))));
    }
  }

  private void add(LinePart part) {
    switch (part) {
      case LinePart.Runs(var resource, var certainty) -> add(runCapability, resource, certainty);
      case LinePart.RunsOperatorCommand(var command) ->
          needs.add(new Need(runCapability, command, Kind.OWN_FILE, null));
      case LinePart.OpensFile file -> addFile(file);
      case LinePart.WalksFolder folder -> addFolder(folder);
      case LinePart.OpensUrl(var url) -> addUrl(url);
    }
  }

  private void add(String name, @Nullable Resource resource, Certainty certainty) {
    switch (certainty) {
      case DONE -> needs.add(Need.of(name, resource));
      case OPERAND -> mentioned.add(Need.of(name, resource));
      case POSSIBLE -> mentioned.add(new Need(name, resource, Kind.UNLESS_DENIED, null));
    }
  }

  private void addFile(LinePart.OpensFile file) {
    String name = file.writes() ? "fs.write" : "fs.read";
    String path = file.path();
    ResolvedResource target = path == null ? null : resolve(path);
    if (target == null) {
      // A program's word that is no valid path opens nothing.
      if (path == null || file.certainty() == Certainty.DONE) {
        add(name, null, file.certainty());
      }
      return;
    }
    Resource resource = target.resource();
    List<String> guarded =
        file.certainty() == Certainty.POSSIBLE ? List.of() : guards.in(name, resource);
    if (own.contains(resource) || (file.withContent() && own.liesUnder(resource))) {
      needs.add(new Need(name, resource, Kind.OWN_FILE, null));
    } else if (guarded.isEmpty()) {
      add(name, resource, file.certainty());
    } else {
      guarded.forEach(guard -> needs.add(new Need(name, resource, Kind.GUARDED, guard)));
    }
    // Whoever denies .env means it also where .env is a link.
    target.links().forEach(link -> add(name, link, Certainty.POSSIBLE));
  }

  private void addFolder(LinePart.WalksFolder folder) {
    ResolvedResource target = resolve(folder.path());
    if (target != null) {
      walkedFolders.add(new WalkedFolder(requireNonNull(target.file()), folder));
    }
  }

  /** Resolves a path as the kernel does, which takes {@code ..} after following a link. */
  private @Nullable ResolvedResource resolve(String path) {
    try {
      Path reached = root.toAbsolutePath().getRoot();
      String[] stretches = path.split("/\\.\\.(?=/|$)", -1);
      for (int i = 0; i < stretches.length - 1; i++) {
        reached = PathResolver.resolve(reached, "./" + stretches[i]).parent().path();
      }
      return new ResourceResolver(root)
          .of(Resource.FILE, reached + "/" + stretches[stretches.length - 1]);
    } catch (IllegalArgumentException noSuchPlace) {
      return null;
    }
  }

  private void addUrl(String url) {
    // Neither the user nor the query is part of a resource.
    String bare = url.replaceFirst("(?s)[?#].*", "").replaceFirst("(?<=://)[^/\\\\\0]*@", "");
    Resource resource;
    try {
      resource = UrlParser.resolve(bare);
    } catch (IllegalArgumentException unclear) {
      resource = null;
    }
    add("web.open", resource, Certainty.OPERAND);
  }
}
