package dev.capstile.e2e;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.lang.ArchCondition;
import com.tngtech.archunit.lang.ConditionEvents;
import com.tngtech.archunit.lang.SimpleConditionEvent;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Holds classes to a table whose lines are {@code package > package package}. */
final class AllowedImports extends ArchCondition<JavaClass> {
  private static final String ROOT = "dev.capstile";

  private final Map<String, List<String>> allowed = new HashMap<>();

  AllowedImports(String table) {
    super("import only what the table allows");
    table
        .lines()
        .filter(line -> !line.isBlank())
        .map(line -> List.of(line.split("[ >]+")))
        .forEach(words -> allowed.put(words.getFirst(), words.subList(1, words.size())));
  }

  @Override
  public void check(JavaClass type, ConditionEvents events) {
    Optional<String> from = lineOf(type);
    if (from.isEmpty()) {
      events.add(SimpleConditionEvent.violated(type, type.getPackageName() + " needs a line"));
      return;
    }
    for (Dependency use : type.getDirectDependenciesFromSelf()) {
      if (lineOf(use.getTargetClass()).filter(to -> !mayImport(from.get(), to)).isPresent()) {
        events.add(SimpleConditionEvent.violated(use, use.getDescription()));
      }
    }
  }

  private boolean mayImport(String from, String to) {
    return from.equals(to) || allowed.get(from).stream().anyMatch(next -> mayImport(next, to));
  }

  private Optional<String> lineOf(JavaClass type) {
    String name = type.getPackageName();
    return name.equals(ROOT)
        ? Optional.of("api")
        : allowed.keySet().stream()
            .filter(line -> (name + ".").startsWith(ROOT + "." + line + "."))
            .max(Comparator.comparingInt(String::length));
  }
}
