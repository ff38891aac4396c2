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

  /** {@code argumentName} gives the argument that the framework binds to a parameter. */
  public static ToolMethod describe(
      Method method, Finder finder, Function<Parameter, String> argumentName) {
    Reads reads = finder.find(method, Reads.class);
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
