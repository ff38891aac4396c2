package dev.capstile.gateway.sandbox;

import static java.util.Objects.requireNonNull;

import dev.capstile.gateway.sandbox.FileRule.Extent;
import dev.capstile.gateway.sandbox.PathPatterns.Entry;
import dev.capstile.gateway.sandbox.PathPatterns.Position;
import dev.capstile.internal.rules.CallerRule;
import dev.capstile.internal.scope.Glob;
import dev.capstile.internal.scope.Resource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a caller's rules give at a path, as far as mounts can express it. Whatever takes access away
 * ignores letter case, since some volumes do. For one thread.
 */
final class FileRules {
  private final PathPatterns patterns = new PathPatterns();
  private final List<List<FileRule>> allowsByLayer = new ArrayList<>();
  private final List<FileRule> restrictions = new ArrayList<>();
  private final List<FileRule> system = new ArrayList<>();
  private final List<FileRule> program = new ArrayList<>();
  private final List<FileRule> own = new ArrayList<>();
  private final Map<Entry, String> guards = new HashMap<>();
  private final Map<Position, Summary> summaries = new HashMap<>();

  /**
   * What the rules say at one path.
   *
   * @param file the access if it is a file
   * @param folder the access to a folder, and to what it holds unless a rule names that
   * @param uniform whether everything in the folder has that access
   * @param guarded whether the path is a guarded one
   * @param system whether it is one of the system's programs, libraries or settings
   * @param unsearched whether it lies in the program or a shipped role's toolchain
   * @param givenByUser whether one of the user's own rules, which names a folder, gives all of it
   */
  record Summary(
      Access file,
      Access folder,
      boolean uniform,
      boolean guarded,
      boolean system,
      boolean unsearched,
      boolean givenByUser) {}

  FileRules(SandboxSpec spec, List<Path> sockets) {
    for (List<CallerRule> layer : spec.rules().layers()) {
      List<FileRule> allows = new ArrayList<>();
      for (CallerRule rule : layer) {
        switch (RuleEffect.of(rule, spec.hooked())) {
          case GIVES -> allows.add(compile(rule, true, spec.folder()));
          case TAKES -> restrictions.add(compile(rule, false, spec.folder()));
          case NONE -> {}
        }
      }
      allowsByLayer.add(allows);
    }
    spec.ownFiles().forEach(file -> own.add(fixed(allBelow(file), true, List.of())));
    restrictions.addAll(own);
    sockets.stream()
        .filter(socket -> !names(socket))
        .forEach(socket -> restrictions.add(fixed(allBelow(socket), false, List.of())));
    List<Entry> project =
        SystemFiles.mayBeProject(spec.folder())
            ? List.of(patterns.add(allBelow(spec.folder()), false))
            : List.of();
    SystemFiles.scopes().forEach(scope -> system.add(fixed(scope, false, project)));
    spec.program().forEach(path -> program.add(fixed(allBelow(path), false, List.of())));
    for (List<String> guard : spec.guards()) {
      List<Glob> segments = new ArrayList<>(List.of(Glob.ANY_DEPTH, Glob.ANY_DEPTH));
      segments.addAll(1, guard.stream().map(Glob::literal).toList());
      guards.put(patterns.add(segments, true), String.join("/", guard));
    }
  }

  RuleSearch search() {
    return new RuleSearch(
        allowsByLayer,
        restrictions,
        Stream.concat(system.stream(), program.stream()).toList(),
        guards.keySet());
  }

  Position at(Path path) {
    return patterns.at(path);
  }

  /** Whether a rule gives a guarded file depends on its whole path, so that is not remembered. */
  Summary summary(Position at, Path path) {
    Summary known = summaries.get(at);
    if (known == null || known.guarded()) {
      known = summarize(at, path);
      summaries.put(at, known);
    }
    return known;
  }

  /** Whether an allow names exactly this path, as it must to give a socket. */
  boolean names(Path path) {
    Resource file = resource(path);
    return allowsByLayer.getFirst().stream()
        .map(rule -> requireNonNull(rule.source()).scope())
        .anyMatch(scope -> scope.isLiteral() && scope.matches(file));
  }

  boolean isOwn(Position at) {
    return own.stream().anyMatch(rule -> at.matches(rule.scope()));
  }

  /** Whether the path ends with the start of a guarded name, as {@code .vscode} does. */
  boolean leadsToGuard(Position at) {
    return guards.keySet().stream()
        .anyMatch(
            guard -> at.rests(guard).anyMatch(rest -> rest.size() < guard.segments().size() - 1));
  }

  private Summary summarize(Position at, Path path) {
    Access least = access(at, path, Extent.ALL, Extent.SOME);
    Access folder =
        access(at, path, Extent.BY_DEFAULT, Extent.ITSELF)
            .atMost(access(at.unknownChild(), path, Extent.BY_DEFAULT, Extent.ITSELF));
    List<CallerRule> giving =
        allowsByLayer.getFirst().stream()
            .filter(rule -> at.matchesAll(rule.scope()) && !rule.scope().floats())
            .map(rule -> requireNonNull(rule.source()))
            .toList();
    return new Summary(
        access(at, path, Extent.ITSELF, Extent.ITSELF),
        folder,
        least == access(at, path, Extent.SOME, Extent.ALL),
        guards.keySet().stream().anyMatch(at::matches),
        system.stream().anyMatch(rule -> rule.holds(at, Extent.BY_DEFAULT)),
        program.stream().anyMatch(rule -> rule.holds(at, Extent.ALL))
            || giving.stream().anyMatch(FileRules::isToolchain),
        giving.stream().anyMatch(rule -> !isToolchain(rule)));
  }

  /** A shipped role's rule on a fixed folder, and so not on the project. */
  private static boolean isToolchain(CallerRule rule) {
    return rule.spec().fromBuiltinRole() && rule.scope().equals(rule.written());
  }

  private Access access(Position at, Path path, Extent given, Extent taken) {
    boolean readable = true;
    boolean writable = true;
    for (FileRule rule : restrictions) {
      if (rule.holds(at, taken)) {
        readable &= !rule.read();
        writable &= !rule.write();
      }
    }
    if (!readable) {
      return Access.NONE;
    }
    Predicate<FileRule> writes =
        rule -> rule.write() && rule.holds(at, given) && passesGuards(rule, at, path, taken);
    if (writable && inEveryLayer(writes)) {
      return Access.WRITE;
    }
    Predicate<FileRule> reads = rule -> rule.read() && rule.holds(at, given);
    return inEveryLayer(reads)
            || system.stream().anyMatch(reads)
            || program.stream().anyMatch(reads)
        ? Access.READ
        : Access.NONE;
  }

  private boolean passesGuards(FileRule allow, Position at, Path path, Extent taken) {
    if (taken == Extent.SOME) {
      return guards.keySet().stream().noneMatch(at::matchesSome);
    }
    if (taken == Extent.ALL && !at.matchesAll(allow.scope())) {
      return true;
    }
    return guards.entrySet().stream()
        .filter(guard -> at.matches(guard.getKey()))
        .allMatch(
            guard -> requireNonNull(allow.source()).unlocks(resource(path), guard.getValue()));
  }

  private boolean inEveryLayer(Predicate<FileRule> gives) {
    return allowsByLayer.stream().allMatch(allows -> allows.stream().anyMatch(gives));
  }

  private FileRule compile(CallerRule rule, boolean gives, Path folder) {
    List<Glob> segments = rule.scope().segments();
    if (gives && RuleEffect.floats(rule.scope())) {
      // The whole disk would have to be searched for what it matches.
      segments = Stream.concat(literals(folder), segments.stream()).toList();
    }
    return new FileRule(
        rule.covers("fs.read", Resource.FILE),
        rule.covers("fs.write", Resource.FILE),
        patterns.add(segments, !gives),
        rule.except().stream()
            .filter(except -> except.type() == null || Resource.FILE.equals(except.type()))
            .map(except -> patterns.add(except.segments(), gives))
            .toList(),
        rule);
  }

  private FileRule fixed(List<Glob> segments, boolean ignoreCase, List<Entry> except) {
    return new FileRule(true, true, patterns.add(segments, ignoreCase), except, null);
  }

  private static List<Glob> allBelow(Path path) {
    return Stream.concat(literals(path), Stream.of(Glob.ANY_DEPTH)).toList();
  }

  private static Stream<Glob> literals(Path path) {
    return resource(path).segments().stream().map(Glob::literal);
  }

  private static Resource resource(Path path) {
    List<String> names = new ArrayList<>();
    path.forEach(name -> names.add(Resource.nfc(name.toString())));
    return new Resource(Resource.FILE, names);
  }
}
