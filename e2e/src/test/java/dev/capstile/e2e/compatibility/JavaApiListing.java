package dev.capstile.e2e.compatibility;

import static java.util.stream.Collectors.joining;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The libraries' types and members that another package can use, with their nullness. */
final class JavaApiListing {
  private static final Pattern UNPUBLISHED =
      Pattern.compile(
          ".*/dev/capstile/(service|gateway|insight|app|examples|e2e|(\\w+/)*internal)/.*");

  /** The modifiers that matter to a caller or a subclass. */
  private static final int MODIFIERS =
      Modifier.PROTECTED | Modifier.STATIC | Modifier.FINAL | Modifier.ABSTRACT;

  private static final List<Class<?>> TYPES =
      new ClassFileImporter()
              .withImportOption(location -> !location.matches(UNPUBLISHED))
              .importPackages("dev.capstile")
              .stream()
              .<Class<?>>map(JavaClass::reflect)
              .filter(JavaApiListing::isPublished)
              .toList();

  private JavaApiListing() {}

  static Stream<String> lines() {
    return TYPES.stream()
        .flatMap(
            type ->
                Stream.concat(
                        declaration(type),
                        members(type).filter(it -> !isHidden(it)).map(JavaApiListing::signature))
                    .map(line -> type.getName() + ": " + shorten(line)));
  }

  /** The members that are left out because they name an internal type. */
  static List<String> hidden() {
    return TYPES.stream()
        .flatMap(JavaApiListing::members)
        .filter(JavaApiListing::isHidden)
        .map(member -> member.getDeclaringClass().getSimpleName() + "." + name(member))
        .toList();
  }

  private static Stream<String> declaration(Class<?> type) {
    Stream<String> parents =
        Stream.concat(
                Stream.of(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
            .filter(parent -> Objects.nonNull(parent) && !parent.equals(Object.class))
            .filter(parent -> !parent.getTypeName().contains(".internal."))
            .map(parent -> "is a " + parent.getTypeName());
    // A caller's switch has a case for each, so that one more is a break too.
    Stream<String> cases =
        Stream.ofNullable(type.getPermittedSubclasses())
            .map(all -> Stream.of(all).map(Class::getSimpleName).sorted().collect(joining(", ")))
            .map(names -> "permits " + names);
    String kind = type.toGenericString().replace(" " + type.getName(), "");
    return Stream.of(Stream.of(kind), parents, cases).flatMap(lines -> lines);
  }

  private static Stream<Member> members(Class<?> type) {
    return Stream.<Member[]>of(
            type.getDeclaredFields(), type.getDeclaredConstructors(), type.getDeclaredMethods())
        .flatMap(Stream::of)
        .filter(member -> isVisible(member.getModifiers()) && !member.isSynthetic())
        .filter(member -> !List.of("equals", "hashCode", "toString").contains(member.getName()));
  }

  private static String signature(Member member) {
    String modifiers = Modifier.toString(member.getModifiers() & MODIFIERS);
    String rest =
        switch (member) {
          case Field field -> field.getAnnotatedType() + " " + field.getName();
          case Method method -> method.getAnnotatedReturnType() + " " + call(method);
          default -> call((Executable) member);
        };
    return (modifiers + " " + rest).strip();
  }

  private static String call(Executable code) {
    String parameters = list(code.getAnnotatedParameterTypes());
    String thrown = list(code.getAnnotatedExceptionTypes());
    return "%s(%s)%s"
        .formatted(
            name(code),
            code.isVarArgs() ? parameters.replaceFirst("\\[]$", "...") : parameters,
            thrown.isEmpty() ? "" : " throws " + thrown);
  }

  private static String list(AnnotatedType[] types) {
    return Stream.of(types).map(AnnotatedType::toString).collect(joining(", "));
  }

  private static String name(Member member) {
    return member instanceof Constructor<?> ? "new" : member.getName();
  }

  private static String shorten(String line) {
    return line.replace("@org.jspecify.annotations.Nullable()", "@Nullable")
        .replaceAll("\\b(java|dev\\.capstile)\\.([a-z]\\w*\\.)*", "");
  }

  private static boolean isHidden(Member member) {
    return signature(member).contains(".internal.");
  }

  private static boolean isPublished(Class<?> type) {
    return isVisible(type.getModifiers())
        && (type.getEnclosingClass() == null || isPublished(type.getEnclosingClass()));
  }

  private static boolean isVisible(int modifiers) {
    return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
  }
}
