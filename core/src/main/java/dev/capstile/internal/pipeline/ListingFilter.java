package dev.capstile.internal.pipeline;

import dev.capstile.call.Reason;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.mapping.ListedFolder;
import dev.capstile.internal.mapping.ResolvedNeeds;
import dev.capstile.internal.rules.Need;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.scope.file.ResolvedPath;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a tool that lists a whole tree from showing the names inside a folder that the agent could
 * not list by itself. A tool that takes patterns to exclude is told to leave those names out. Any
 * other is blocked if a deny matches a folder in the tree.
 */
final class ListingFilter {
  /** A deny of this keeps a folder's names from every server, whatever it calls its capability. */
  private static final String READ = "fs.read";

  /** The tool tries every pattern on every name, so with many more it would not answer in time. */
  private static final int MAX_PATTERNS = 1000;

  /** What some glob library reads as syntax. They escape it differently, but all know {@code ?}. */
  private static final Pattern SPECIAL = Pattern.compile("^\\s|[\\\\*?\\[\\]{}()!#|\\p{Cntrl}]");

  private final ResolvedNeeds resolved;
  private final Function<List<Need>, Verdict> rules;

  ListingFilter(ResolvedNeeds resolved, Function<List<Need>, Verdict> rules) {
    this.resolved = resolved;
    this.rules = rules;
  }

  /** A need for each denied folder whose names a tool would show, since it can exclude nothing. */
  List<Need> denied() throws Refusal {
    List<Need> denied = new ArrayList<>();
    for (ListedFolder listing : resolved.listings()) {
      if (listing.excludeWith() == null) {
        listing.walk(
            folder -> {
              // Nearly every project has .git and .capstile, and their names are well known.
              if (listing.needsOf(folder).getFirst().kind() != Need.Kind.ORDINARY) {
                return false;
              }
              List<Need> needs =
                  List.of(unlessDenied(listing.name(), folder), unlessDenied(READ, folder));
              boolean open = rules.apply(needs) != Verdict.DENY;
              if (!open) {
                denied.addAll(needs);
              }
              return open;
            });
      }
    }
    return denied.stream().distinct().toList();
  }

  /**
   * The needs, with arguments that exclude the content of each folder that may not be listed.
   *
   * @param verdict the call's own; a folder under an ask is shown only if the call is asked too
   */
  ResolvedNeeds withExclusions(Verdict verdict) throws Refusal {
    Map<String, @Nullable Object> args = new LinkedHashMap<>(resolved.args());
    for (ListedFolder listing : resolved.listings()) {
      String argument = listing.excludeWith();
      Set<String> patterns = argument == null ? Set.of() : patterns(listing, verdict);
      if (argument != null && !patterns.isEmpty()) {
        List<@Nullable Object> all = new ArrayList<>(patterns);
        if (args.get(argument) instanceof List<?> given) {
          all.addAll(0, given);
        } else if (args.get(argument) != null) {
          throw new Refusal(
              Reason.INVALID_ARGUMENTS, "argument '" + argument + "': it must be a list");
        }
        args.put(argument, all);
      }
    }
    return new ResolvedNeeds(resolved.effect(), resolved.needs(), Json.freezeObject(args));
  }

  private Set<String> patterns(ListedFolder listing, Verdict verdict) throws Refusal {
    List<ResolvedPath> hidden = new ArrayList<>();
    Set<String> shownNames = new HashSet<>();
    listing.walk(
        folder -> {
          boolean shown = rules.apply(listing.needsOf(folder)).compareTo(verdict) <= 0;
          if (shown) {
            shownNames.add(nameOf(folder));
          } else {
            hidden.add(folder);
          }
          return shown;
        });
    Set<String> patterns = new LinkedHashSet<>();
    for (ResolvedPath folder : hidden) {
      // If every node_modules is hidden, one pattern does for all of them.
      boolean everywhere =
          hidden.size() > MAX_PATTERNS / 10 && !shownNames.contains(nameOf(folder));
      patterns.add(
          (everywhere ? "**/" + glob(nameOf(folder)) : globBelow(listing.top(), folder)) + "/*");
    }
    if (patterns.size() > MAX_PATTERNS) {
      throw new Refusal(
          Reason.TOO_LARGE,
          "the call covers more than %d folders that may not be listed; name a smaller folder"
              .formatted(MAX_PATTERNS));
    }
    return patterns;
  }

  private static String globBelow(ResolvedPath top, ResolvedPath folder) {
    List<String> names = new ArrayList<>();
    top.path().relativize(folder.path()).forEach(name -> names.add(name.toString()));
    return names.stream().map(ListingFilter::glob).collect(Collectors.joining("/"));
  }

  /** A pattern that matches this name, also where some of its bytes could not be decoded. */
  private static String glob(String name) {
    return SPECIAL.matcher(name).replaceAll("?").replaceAll("\uFFFD+", "*");
  }

  private static String nameOf(ResolvedPath folder) {
    return folder.path().getFileName().toString();
  }

  private static Need unlessDenied(String name, ResolvedPath folder) {
    return new Need(name, folder.resource(), Need.Kind.UNLESS_DENIED, null);
  }
}
