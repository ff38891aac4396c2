package dev.capstile.internal.mapping;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.capstile.internal.rules.Need;
import dev.capstile.internal.rules.Need.Kind;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.file.GitIndex;
import dev.capstile.internal.scope.file.ResolvedPath;
import dev.capstile.internal.scope.file.SearchedFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Collects what a call reaches beside its needs, as far as a deny or an ask binds it. The rest is
 * dropped, so that it costs no walk of a folder and puts no argument into the audit.
 */
final class RestrictedNeeds {
  static final List<String> FILE_CAPABILITIES = List.of("fs.read", "fs.write");

  static final Resource ALL_FILES = new Resource(Resource.FILE, List.of());

  private final CallerVerdicts verdicts;
  private final Set<Need> bound = new LinkedHashSet<>();
  private boolean denied;

  /** How many more entries of folders this call may look at, which takes about a second. */
  private int left = 100_000;

  RestrictedNeeds(CallerVerdicts verdicts) {
    this.verdicts = verdicts;
  }

  List<Need> needs() {
    return List.copyOf(bound);
  }

  /** Whether any deny or ask of this capability binds the caller. */
  boolean any(String name) {
    return verdicts.of(new Need(name, null, Kind.UNLESS_DENIED, null)) != Verdict.ALLOW;
  }

  /** Whether one of them is about files. */
  boolean anyOnFiles(String name) {
    return verdicts.of(whole(name, ALL_FILES)) != Verdict.ALLOW;
  }

  /** Adds what another need touches, under this capability's name. */
  void addLike(String name, Need need) {
    Resource resource = need.resource();
    add(
        resource != null && need.kind() == Kind.WHOLE
            ? whole(name, resource)
            : one(name, resource));
  }

  /** Adds a file, or a folder with its content. */
  void addFile(String name, ResolvedResource target, ReachedFiles.Content content) {
    addFile(name, target, content, null);
  }

  /**
   * As above, but for a search unless {@code glob} is null.
   *
   * @param glob the files that the search looks at; empty for all
   */
  void addFile(
      String name, ResolvedResource target, ReachedFiles.Content content, @Nullable String glob) {
    ResolvedPath place = requireNonNull(target.file());
    add(one(name, place.resource()));
    target.links().forEach(link -> add(one(name, link)));
    Function<Need, Verdict> within =
        glob != null && name.equals("fs.read") ? verdicts::inSearch : verdicts::of;
    Predicate<Path> mayBeBound =
        folder -> within.apply(whole(name, place.below(folder).resource())) != Verdict.ALLOW;
    Need all = whole(name, place.resource());
    if (denied
        || !Files.isDirectory(place.path(), NOFOLLOW_LINKS)
        || within.apply(all) == Verdict.ALLOW) {
      return;
    }
    Optional<List<Path>> entries =
        switch (content) {
          case ON_DISK ->
              glob == null
                  ? walk(place.path())
                  : SearchedFiles.in(place.path(), glob, false, mayBeBound);
          case TRACKED -> GitIndex.files(place.path());
          case SEARCHED ->
              SearchedFiles.in(place.path(), requireNonNullElse(glob, ""), true, mayBeBound);
          case ANY -> Optional.empty();
        };
    entries.ifPresentOrElse(
        known -> known.forEach(entry -> add(one(name, place.below(entry).resource()), within)),
        () -> add(all));
  }

  private void add(Need need) {
    add(need, verdicts::of);
  }

  private void add(Need need, Function<Need, Verdict> verdictOf) {
    Verdict verdict = denied ? Verdict.ALLOW : verdictOf.apply(need);
    if (verdict != Verdict.ALLOW) {
      bound.add(need);
      denied = verdict == Verdict.DENY;
    }
  }

  /** Empty if the folder is too large or cannot be read. */
  private Optional<List<Path>> walk(Path folder) {
    try (Stream<Path> paths = Files.walk(folder)) {
      List<Path> found = paths.skip(1).limit(left + 1L).map(folder::relativize).toList();
      boolean complete = found.size() <= left;
      left = Math.max(0, left - found.size());
      return complete ? Optional.of(found) : Optional.empty();
    } catch (IOException | UncheckedIOException unreadable) {
      return Optional.empty();
    }
  }

  static Need one(String name, @Nullable Resource resource) {
    return new Need(name, resource, Kind.UNLESS_DENIED, null);
  }

  static Need whole(String name, Resource resource) {
    return new Need(name, resource, Kind.WHOLE_UNLESS_DENIED, null);
  }
}
