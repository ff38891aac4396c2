package dev.capstile.internal.mapping;

import dev.capstile.call.Call;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.rules.Need;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.file.OwnFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a tool reaches beside its needs. It makes a deny or an ask of a file hold for that file,
 * whichever tool gets to it.
 *
 * @param stated what the mapping says; null if it is left to be worked out
 * @param presumed for a tool with no mapping, the one that its server's shipped profile would give
 * @param roots where the tool may start a relative path; the first is its mapping's own root
 */
public record IndirectAccess(
    @Nullable List<ReachedFiles> stated, @Nullable Mapping presumed, List<Path> roots) {

  /**
   * What the call reaches that a deny or an ask binds, to be decided with its needs.
   *
   * @param folder the folder of the caller's ACP session, if it has one
   */
  public List<Need> restricted(
      Call call, ResolvedNeeds resolved, @Nullable Path folder, CallerVerdicts verdicts)
      throws Refusal {
    if (stated == null && isPlain(resolved)) {
      return List.of();
    }
    var found = new RestrictedNeeds(verdicts);
    addTo(found, call, resolved, folder);
    return found.needs();
  }

  /** Most calls need no file, or need it under a file's own capability. */
  private static boolean isPlain(ResolvedNeeds resolved) {
    return resolved.needs().stream()
        .noneMatch(need -> isUnmapped(need) || isFileUnderAnotherName(need));
  }

  private void addTo(
      RestrictedNeeds found, Call call, ResolvedNeeds resolved, @Nullable Path folder)
      throws Refusal {
    if (stated != null) {
      for (ReachedFiles reach : stated) {
        reach.addTo(found, call, new TemplateFiller(call, roots.getFirst(), folder));
      }
      return;
    }
    List<String> capabilities =
        RestrictedNeeds.FILE_CAPABILITIES.stream()
            .filter(name -> resolved.effect() == Effect.WRITE || name.equals("fs.read"))
            .filter(found::anyOnFiles)
            .toList();
    if (!isUnmapped(resolved.needs().getFirst())) {
      resolved.needs().stream()
          .filter(IndirectAccess::isFileUnderAnotherName)
          .forEach(need -> capabilities.forEach(name -> found.addLike(name, need)));
    } else if (presumed != null) {
      if (!capabilities.isEmpty()
          || presumed.shapes().stream().anyMatch(need -> found.any(need.name()))) {
        ResolvedNeeds likely = presumed.resolve(call, folder, Map.of(), OwnFiles.of(List.of()));
        likely.needs().forEach(need -> found.addLike(need.name(), need));
        presumed.reaches().addTo(found, call, likely, folder);
      }
    } else if (!capabilities.isEmpty()) {
      new PathArguments(call).addTo(found, capabilities, roots);
    }
  }

  private static boolean isUnmapped(Need need) {
    return need.resource() == null && need.name().startsWith("tool.");
  }

  private static boolean isFileUnderAnotherName(Need need) {
    Resource resource = need.resource();
    return resource != null
        && resource.type().equals(Resource.FILE)
        && !RestrictedNeeds.FILE_CAPABILITIES.contains(need.name());
  }
}
