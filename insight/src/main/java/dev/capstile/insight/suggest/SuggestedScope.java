package dev.capstile.insight.suggest;

import dev.capstile.internal.scope.Glob;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.Scope;
import java.util.List;
import java.util.stream.Stream;

/**
 * A resource, or those beneath it: what one suggested scope stands for.
 *
 * @param path the type, and then the segments
 */
record SuggestedScope(List<String> path, Reach reach) {

  enum Reach {
    ITSELF,
    CHILDREN,
    TREE
  }

  SuggestedScope {
    path = List.copyOf(path);
  }

  static SuggestedScope of(Resource resource, Reach reach) {
    return new SuggestedScope(
        Stream.concat(Stream.of(resource.type()), resource.segments().stream()).toList(), reach);
  }

  String type() {
    return path.getFirst();
  }

  List<String> segments() {
    return path.subList(1, path.size());
  }

  /** The wildcard that follows the segments, if any. */
  List<String> ending() {
    return switch (reach) {
      case ITSELF -> List.of();
      case CHILDREN -> List.of("*");
      case TREE -> List.of("**");
    };
  }

  /** What the place means, made without going through text. */
  Scope scope() {
    Stream<Glob> end =
        ending().stream()
            .map(star -> reach == Reach.TREE ? Glob.ANY_DEPTH : Glob.of(List.of("", "")));
    return Scope.of(type(), Stream.concat(segments().stream().map(Glob::literal), end).toList());
  }
}
