package dev.capstile.internal.annotation;

import static java.util.stream.Collectors.toMap;

import dev.capstile.Labels;
import dev.capstile.Reads;
import dev.capstile.Writes;
import dev.capstile.internal.adapter.ToolMethod;
import dev.capstile.internal.mapping.ToolLabels;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads {@link Reads}, {@link Writes} and {@link Labels} from a framework's tool method. */
public final class MethodAnnotations {
  /** Finds an annotation where the framework looks for its own, such as on an interface. */
  public interface Finder {
    /** Null if the method has none of this type. */
    <A extends Annotation> @Nullable A find(Method method, Class<A> type);
  }

  private MethodAnnotations() {}

  /**
   * Reads what a tool method's annotations and parameters say.
   *
   * @param argumentName gives the argument that the framework binds to a parameter
   * @param isNotAwaited whether a result of this type comes later than the framework's answer
   * @throws IllegalArgumentException for a write with such a result, which would be a success
   *     before it had run
   */
  public static ToolMethod describe(
      Method method,
      Finder finder,
      Function<Parameter, String> argumentName,
      Predicate<Class<?>> isNotAwaited) {
    Reads reads = finder.find(method, Reads.class);
    if (reads == null && isNotAwaited.test(method.getReturnType())) {
      throw new IllegalArgumentException(
          "the tool method %s returns a %s, so the gate cannot tell whether it worked; wait for the result in the method, and return that"
              .formatted(method.getName(), method.getReturnType().getSimpleName()));
    }
    Writes writes = finder.find(method, Writes.class);
    Labels labels = finder.find(method, Labels.class);
    return new ToolMethod(
        reads == null ? null : List.of(reads.value()),
        writes == null ? null : List.of(writes.value()),
        labels == null
            ? ToolLabels.NONE
            : ToolMethod.labels(
                labels.trustedResult(),
                labels.trustedFields(),
                labels.privateResult(),
                labels.targets(),
                labels.goesNowhere()),
        Stream.of(method.getParameters())
            .collect(toMap(argumentName, Parameter::getParameterizedType)));
  }
}
