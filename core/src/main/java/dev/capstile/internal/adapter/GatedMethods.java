package dev.capstile.internal.adapter;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.internal.config.FrameworkMappings;
import dev.capstile.internal.config.ToolAnnotations;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.mapping.RetrySettings;
import dev.capstile.internal.mapping.ValuePath;
import dev.capstile.internal.pipeline.ConfigSnapshot;
import dev.capstile.internal.rules.KnownTools;
import dev.capstile.internal.rules.NeedShape;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The {@code @Tool} methods that were put behind a harness, against which each version of its
 * policy is checked. Safe for concurrent use.
 */
public final class GatedMethods {
  private record Signature(ToolAnnotations tool, Set<String> parameters) {}

  private final Set<Signature> checked = ConcurrentHashMap.newKeySet();
  private final Set<Signature> unchecked = new HashSet<>();

  synchronized void add(ToolAnnotations tool, Set<String> parameters, ConfigSnapshot config) {
    var method = new Signature(tool, Set.copyOf(parameters));
    requireParameters(method, ProgramTools.mappingsOf(config.tools()));
    if (!checked.contains(method)) {
      unchecked.add(method);
    }
  }

  /** Checks the methods added since the last time, and keeps them if they pass. */
  synchronized void checkAdded(ConfigSnapshot config) {
    List<Signature> added = List.copyOf(unchecked);
    unchecked.clear();
    if (!added.isEmpty()) {
      check(config, Stream.concat(checked.stream(), added.stream()).toList());
      checked.addAll(added);
    }
  }

  /**
   * Checks a configuration against all tools known so far.
   *
   * @throws IllegalArgumentException if a need names an argument that its method lacks, or a deny
   *     or ask was meant for a tool that it cannot match
   */
  public void check(ConfigSnapshot config) {
    check(config, checked);
  }

  private static void check(ConfigSnapshot config, Collection<Signature> methods) {
    FrameworkMappings mappings = ProgramTools.mappingsOf(config.tools());
    Map<String, List<NeedShape>> needs = new HashMap<>(mappings.needsByTool());
    Map<String, List<NeedShape>> annotated = new HashMap<>();
    for (Signature method : methods) {
      requireParameters(method, mappings);
      annotated.merge(
          method.tool().name(),
          mappings.of(method.tool()).shapes(),
          (one, other) -> Stream.concat(one.stream(), other.stream()).toList());
    }
    needs.putAll(annotated);
    config.tools().list().forEach(tool -> needs.put(tool.name(), tool.mapping().shapes()));
    KnownTools.ofProgram(List.of(KnownTools.Server.java(needs))).check(config.policy());
  }

  /** An argument that never comes would have its need skipped, or judged by a default. */
  private static void requireParameters(Signature method, FrameworkMappings mappings) {
    Mapping mapping = mappings.of(method.tool());
    List<ValuePath> targets = requireNonNullElse(mapping.labels().targets(), List.of());
    for (String argument :
        Stream.concat(
                mapping.arguments().stream(),
                targets.stream().flatMap(target -> target.names().stream().limit(1)))
            .toList()) {
      if (!method.parameters().contains(argument)) {
        throw new IllegalArgumentException(
            "a need of %s names '%s', but its parameters are %s; correct the name, or compile with -parameters"
                .formatted(method.tool().name(), argument, new TreeSet<>(method.parameters())));
      }
    }
    RetrySettings.Dedupe dedupe = mapping.retries().dedupe();
    for (String path : dedupe == null ? List.<String>of() : dedupe.by()) {
      if (!method.parameters().contains(path.split("\\.", -1)[0])) {
        throw new IllegalArgumentException(
            "the dedupe of %s names '%s', but its parameters are %s; correct the name, or compile with -parameters"
                .formatted(method.tool().name(), path, new TreeSet<>(method.parameters())));
      }
    }
  }
}
