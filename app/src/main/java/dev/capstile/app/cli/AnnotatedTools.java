package dev.capstile.app.cli;

import dev.capstile.Labels;
import dev.capstile.Reads;
import dev.capstile.Writes;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.internal.adapter.ToolMethod;
import dev.capstile.internal.config.ToolAnnotations;
import dev.capstile.internal.mapping.Effect;
import dev.capstile.internal.mapping.ToolLabels;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.classfile.Annotation;
import java.lang.classfile.AnnotationElement;
import java.lang.classfile.AnnotationValue;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.MethodModel;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the annotations of {@code @Tool} methods from class files. It runs none of their code. */
final class AnnotatedTools {
  private static final List<String> TOOL =
      List.of("Lorg/springframework/ai/tool/annotation/Tool;", "Ldev/langchain4j/agent/tool/Tool;");
  private static final String READS = Reads.class.descriptorString();
  private static final String WRITES = Writes.class.descriptorString();
  private static final String LABELS = Labels.class.descriptorString();

  private final Map<String, ToolAnnotations> byName = new TreeMap<>();

  private AnnotatedTools() {}

  /** The tools in these folders and jars. */
  static List<ToolAnnotations> read(List<Path> places) {
    var tools = new AnnotatedTools();
    for (Path place : places) {
      try (FileSystem jar = Files.isDirectory(place) ? null : FileSystems.newFileSystem(place);
          Stream<Path> files = Files.walk(jar == null ? place : jar.getPath("/"))) {
        for (Path file :
            files.filter(each -> each.toString().endsWith(".class")).sorted().toList()) {
          tools.readClass(file);
        }
      } catch (IOException | UncheckedIOException | ProviderNotFoundException e) {
        throw new UsageError("--classes: " + place + " is not a folder or a jar that can be read");
      }
    }
    return List.copyOf(tools.byName.values());
  }

  private void readClass(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    // Most classes have no tool, and one of those that cannot be parsed must stop nothing.
    String content = new String(bytes, StandardCharsets.ISO_8859_1);
    if (Stream.concat(TOOL.stream(), Stream.of(READS, WRITES)).anyMatch(content::contains)) {
      try {
        ClassFile.of().parse(bytes).methods().forEach(this::readMethod);
      } catch (IllegalArgumentException e) {
        throw new UsageError(file + ": " + e.getMessage());
      }
    }
  }

  /** A method with needs counts even without {@code @Tool}, which its interface may have. */
  private void readMethod(MethodModel method) {
    Map<String, Annotation> found = new HashMap<>();
    method
        .findAttribute(Attributes.runtimeVisibleAnnotations())
        .ifPresent(
            all -> all.annotations().forEach(it -> found.put(it.className().stringValue(), it)));
    List<Annotation> marks = TOOL.stream().filter(found::containsKey).map(found::get).toList();
    Annotation reads = found.get(READS);
    Annotation writes = found.get(WRITES);
    if (marks.isEmpty() && reads == null && writes == null) {
      return;
    }
    String name =
        marks.stream()
            .flatMap(mark -> texts(mark, "name").stream())
            .filter(given -> !given.isBlank())
            .findFirst()
            .orElse(method.methodName().stringValue());
    var tool =
        ToolAnnotations.of(
            name,
            reads == null ? null : texts(reads, "value"),
            writes == null ? null : texts(writes, "value"),
            labels(found.get(LABELS)));
    byName.merge(name, tool, AnnotatedTools::either);
  }

  /** Which of two methods the program gates is not known here, so the needs of both apply. */
  private static ToolAnnotations either(ToolAnnotations one, ToolAnnotations other) {
    ToolAnnotations stricter = one.effect() == null || other.effect() == Effect.WRITE ? other : one;
    List<String> needs =
        Stream.concat(one.needs().stream(), other.needs().stream()).distinct().toList();
    return new ToolAnnotations(one.name(), stricter.effect(), needs, stricter.labels());
  }

  private static ToolLabels labels(@Nullable Annotation labels) {
    return labels == null
        ? ToolLabels.NONE
        : ToolMethod.labels(
            isSet(labels, "trustedResult"),
            texts(labels, "trustedFields").toArray(String[]::new),
            isSet(labels, "privateResult"),
            texts(labels, "targets").toArray(String[]::new),
            isSet(labels, "goesNowhere"));
  }

  private static List<String> texts(Annotation annotation, String member) {
    return values(annotation, member)
        .flatMap(
            value ->
                value instanceof AnnotationValue.OfString text
                    ? Stream.of(text.stringValue())
                    : Stream.empty())
        .toList();
  }

  private static boolean isSet(Annotation annotation, String member) {
    return values(annotation, member)
        .anyMatch(value -> value instanceof AnnotationValue.OfBoolean flag && flag.booleanValue());
  }

  private static Stream<AnnotationValue> values(Annotation annotation, String member) {
    return annotation.elements().stream()
        .filter(element -> element.name().equalsString(member))
        .map(AnnotationElement::value)
        .flatMap(
            value ->
                value instanceof AnnotationValue.OfArray array
                    ? array.values().stream()
                    : Stream.of(value));
  }
}
