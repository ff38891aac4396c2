package dev.capstile.insight.suggest;

import dev.capstile.insight.past.PastNeed;
import dev.capstile.insight.suggest.SuggestedScope.Reach;
import dev.capstile.internal.scope.Resource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What an agent did with one capability, by one rule or by observe mode. */
final class CapabilityUse {
  /** More commands than anyone would list; it bounds the memory that one agent can cost. */
  private static final int MAX_ABRIDGED = 1000;

  /**
   * The scopes that would have been enough.
   *
   * @param leftOut what no scope was written for, as none could be kept to it
   * @param whole whether some of what was used lies beyond any scope that may be written
   */
  record Scopes(List<String> scopes, List<String> leftOut, boolean whole) {}

  private final String name;
  private final ScopeCandidates candidates;
  private final ScopeBounds bounds;
  private final ScopeGeneralizer places;

  /** The arguments' hash of the one call so far that touched something unknown under each place. */
  private final Map<SuggestedScope, String> seenOnce = new LinkedHashMap<>();

  private boolean anywhere;
  private boolean overflowed;

  CapabilityUse(String name, ScopeCandidates candidates, ScopeBounds bounds) {
    this.name = name;
    this.candidates = candidates;
    this.bounds = bounds;
    this.places = new ScopeGeneralizer(this::mayWidenTo, candidates::isTop);
  }

  void add(PastNeed need, String argsHash) {
    Resource resource = need.need().resource();
    if (resource == null) {
      anywhere = true;
    } else if (isTunnel(resource)) {
      var host = new Resource(Resource.URL, resource.segments().subList(0, Resource.URL_ORIGIN));
      places.add(SuggestedScope.of(host, Reach.TREE));
    } else if (need.extent() == PastNeed.Extent.EXACT) {
      places.add(widened(resource));
    } else {
      SuggestedScope tree = SuggestedScope.of(resource, Reach.TREE);
      if (need.extent() == PastNeed.Extent.MANY
          || isSubcommand(resource)
          || !seenOnce.getOrDefault(tree, argsHash).equals(argsHash)) {
        places.add(tree);
      } else if (seenOnce.size() < MAX_ABRIDGED) {
        seenOnce.put(tree, argsHash);
      } else {
        overflowed |= !seenOnce.containsKey(tree);
      }
    }
  }

  /** The next call will be about another file of the same folder, or have other arguments. */
  private SuggestedScope widened(Resource resource) {
    if (isSubcommand(resource) && fits(SuggestedScope.of(resource, Reach.TREE))) {
      return SuggestedScope.of(resource, Reach.TREE);
    }
    return candidates
        .foldersOf(resource)
        .filter(this::mayWidenTo)
        .findFirst()
        .orElse(SuggestedScope.of(resource, Reach.ITSELF));
  }

  /** The sandbox's proxy cannot see a tunnel's paths, so it asks for {@code HOST/**}. */
  private boolean isTunnel(Resource resource) {
    return name.equals("net.connect")
        && resource.type().equals(Resource.URL)
        && resource.segments().size() == Resource.URL_ORIGIN + 1
        && resource.segments().getLast().equals("**");
  }

  private static boolean isSubcommand(Resource resource) {
    return resource.type().equals(Resource.COMMAND)
        && resource.segments().size() == 2
        && !resource.segments().getFirst().equals(".");
  }

  /** Whether a call could have touched anything. */
  boolean anywhere() {
    return anywhere;
  }

  /** Whether there was more than could be gathered. */
  boolean overflowed() {
    return overflowed || places.overflowed();
  }

  Scopes scopes() {
    List<String> scopes = new ArrayList<>();
    List<String> leftOut = new ArrayList<>();
    boolean whole = overflowed();
    List<SuggestedScope> found = places.generalised();
    for (SuggestedScope place : found) {
      boolean fits = fits(place);
      whole |= !fits;
      candidates
          .spell(place)
          .filter(text -> fits)
          .ifPresentOrElse(scopes::add, () -> leftOut.add(candidates.text(place)));
    }
    for (SuggestedScope tree : seenOnce.keySet()) {
      if (found.stream().noneMatch(place -> place.scope().covers(tree.scope()))) {
        whole |= !bounds.holds(tree);
        leftOut.add(candidates.text(tree));
      }
    }
    return new Scopes(scopes, leftOut, whole);
  }

  private boolean mayWidenTo(SuggestedScope place) {
    return candidates.isNeighbourhood(place) && fits(place) && candidates.spell(place).isPresent();
  }

  private boolean fits(SuggestedScope place) {

    boolean oneProgram = place.type().equals(Resource.COMMAND) && !place.segments().isEmpty();
    return (place.reach() == Reach.ITSELF || oneProgram || candidates.isNeighbourhood(place))
        && bounds.holds(place)
        && candidates.guardsNamedBy(name, place).allMatch(index -> bounds.unlocks(place, index));
  }
}
