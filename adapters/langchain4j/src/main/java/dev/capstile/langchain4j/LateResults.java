package dev.capstile.langchain4j;

import dev.langchain4j.spi.services.CompletableFutureAdapter;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.Future;

/** Knows the results that come after a method has returned, and that LangChain4j does not await. */
final class LateResults {
  /** By name, since an application need not have Reactive Streams. */
  private static final Set<String> TYPES =
      Set.of(
          Future.class.getName(), Flow.Publisher.class.getName(), "org.reactivestreams.Publisher");

  private LateResults() {}

  static boolean isNotAwaited(Class<?> result) {
    return InheritedAnnotations.withSupertypes(result).map(Class::getName).anyMatch(TYPES::contains)
        && !CompletionStage.class.isAssignableFrom(result)
        && ServiceLoader.load(CompletableFutureAdapter.class).stream()
            .noneMatch(adapter -> adapter.get().canAdapt(result));
  }
}
