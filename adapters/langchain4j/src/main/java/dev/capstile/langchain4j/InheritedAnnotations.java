package dev.capstile.langchain4j;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a method's annotation also on the methods that it overrides, which Java does not. */
final class InheritedAnnotations {
  private InheritedAnnotations() {}

  /** The method's own, or else that of a superclass or an interface; null if none has one. */
  static <A extends Annotation> @Nullable A find(Method method, Class<A> type) {
    return withSupertypes(method.getDeclaringClass())
        .flatMap(owner -> Stream.of(owner.getDeclaredMethods()))
        .filter(other -> other.getName().equals(method.getName()))
        .filter(other -> Arrays.equals(other.getParameterTypes(), method.getParameterTypes()))
        .flatMap(other -> Stream.ofNullable(other.getAnnotation(type)))
        .findFirst()
        .orElse(null);
  }

  static Stream<Class<?>> withSupertypes(Class<?> type) {
    Stream<Class<?>> direct =
        Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()));
    return Stream.concat(Stream.of(type), direct.flatMap(InheritedAnnotations::withSupertypes));
  }
}
