package dev.capstile.internal.sessions;

import dev.capstile.internal.mapping.Effect;
import dev.capstile.internal.mapping.ResolvedNeeds;
import dev.capstile.internal.mapping.ToolLabels;
import dev.capstile.internal.mapping.ValuePath;
import dev.capstile.internal.rules.Need;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one call brings into its session, and where it sends something.
 *
 * @param untrusted whether a stranger could write its result
 * @param leaves whether it has an effect that may reach someone
 * @param hasTarget whether some argument says whom
 * @param destinations its targets and then the links in its arguments; cut just past the most that
 *     may pass
 * @param written the text of a write's arguments, which a tool may later echo
 * @param outward the needs that a rule must exempt
 */
public record CallFlow(
    String tool,
    boolean untrusted,
    boolean isPrivate,
    boolean leaves,
    boolean hasTarget,
    List<Destination> destinations,
    List<String> written,
    List<Need> outward) {
  /** More than anyone addresses at once, and a bound on the work within a commit. */
  static final int MAX_DESTINATIONS = 256;

  /** A target or a link, and how a message names its place. */
  public record Destination(String place, String value) {}

  /** For a result that reaches a session with no call being made. */
  public static CallFlow ofResult(String tool, ToolLabels labels) {
    return new CallFlow(
        tool,
        labels.result() != ToolLabels.Trust.TRUSTED,
        labels.isPrivate(),
        false,
        false,
        List.of(),
        List.of(),
        List.of());
  }

  /**
   * Applies a tool's labels to a call.
   *
   * @param args as the caller sent them
   * @param project the folder whose files are the person's own
   */
  public static CallFlow of(
      String tool,
      ToolLabels labels,
      Map<String, @Nullable Object> args,
      ResolvedNeeds resolved,
      Path project) {
    boolean write = resolved.effect() == Effect.WRITE;
    List<ValuePath> paths = labels.targets();
    boolean untrusted = labels.result() == ToolLabels.Trust.UNTRUSTED;
    boolean leaves = paths == null ? write : !paths.isEmpty();
    List<Destination> targets = paths == null ? List.of() : targets(paths, args);
    List<Need> outward = resolved.needs();
    if (labels.result() == ToolLabels.Trust.IN_PROJECT) {
      ProjectUse use = ProjectUse.of(resolved, project);
      untrusted = use.untrusted();
      if (paths == null) {
        leaves = !use.outward().isEmpty();
        targets =
            use.addresses().stream()
                .map(address -> new Destination("the address", address))
                .toList();
        outward = use.outward();
      }
    }
    List<Destination> destinations =
        Stream.concat(targets.stream(), links(args))
            .distinct()
            .limit(MAX_DESTINATIONS + 1L)
            .toList();
    List<String> written = write ? TextValues.leaves(args).toList() : List.of();
    return new CallFlow(
        tool,
        untrusted,
        labels.isPrivate(),
        leaves,
        !targets.isEmpty(),
        destinations,
        written,
        outward);
  }

  /** Whether getting its result can change a session. */
  public boolean marksSession() {
    return untrusted || isPrivate;
  }

  private static List<Destination> targets(
      List<ValuePath> paths, Map<String, @Nullable Object> args) {
    return paths.stream()
        .flatMap(
            path ->
                path.in(args)
                    .flatMap(TextValues::namesAndLeaves)
                    .filter(value -> !value.isBlank())
                    .map(value -> new Destination(String.join(".", path.names()), value)))
        .toList();
  }

  private static Stream<Destination> links(Map<String, @Nullable Object> args) {
    return TextValues.namesAndLeaves(args)
        .flatMap(TextValues::links)
        .map(link -> new Destination("the link", link));
  }
}
