package dev.capstile.internal.adapter;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.call.Outcome;
import dev.capstile.internal.approvals.ApprovalOptions;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.config.FrameworkMappings;
import dev.capstile.internal.mapping.Effect;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.mapping.ToolLabels;
import dev.capstile.internal.mapping.ValuePath;
import dev.capstile.internal.pipeline.ConfigSnapshot;
import dev.capstile.internal.pipeline.Pipeline;
import dev.capstile.internal.pipeline.Request;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts a framework's tools behind a harness. Safe for concurrent use. */
public final class FrameworkTools {
  private record Declaration(
      String name, @Nullable Effect effect, List<String> needs, ToolLabels labels) {}

  private final Pipeline pipeline;
  private final Supplier<ConfigSnapshot> config;
  private final Clock clock;
  private final ApprovalOptions approvalOptions;
  private final FrameworkMappings configured;

  /** A provider lists its tools anew for each request, and conditions are slow to compile. */
  private final Map<Declaration, Mapping> mappings = new ConcurrentHashMap<>();

  public FrameworkTools(
      Pipeline pipeline,
      Supplier<ConfigSnapshot> config,
      Clock clock,
      ApprovalOptions approvalOptions,
      FrameworkMappings configured) {
    this.pipeline = pipeline;
    this.config = config;
    this.clock = clock;
    this.approvalOptions = approvalOptions;
    this.configured = configured;
  }

  /** Those of a harness. */
  public static FrameworkTools of(HarnessBase harness) {
    return harness.frameworkTools;
  }

  boolean couldUse(Identity caller, Mapping mapping) {
    return config.get().couldUse(caller, mapping, clock.instant());
  }

  Outcome run(Request request) {
    Outcome outcome = pipeline.run(request.with(approvalOptions)).outcome();
    request.receipt().deliver();
    return outcome;
  }

  Outcome refuse(Identity caller, String toolName, Refusal refusal) {
    return pipeline.refuse(Door.JAVA, caller, toolName, refusal);
  }

  /**
   * One tool.
   *
   * @param schema the JSON Schema of its arguments
   * @param method null if the framework does not show one
   * @throws IllegalArgumentException if the method's annotations are malformed, or a need names an
   *     argument that it lacks
   */
  public FrameworkTool tool(
      String name, Map<String, @Nullable Object> schema, @Nullable ToolMethod method) {
    Mapping mapping =
        mappings.computeIfAbsent(
            declaration(name, method),
            it -> configured.of(it.name(), it.effect(), it.needs(), it.labels()));
    if (method == null) {
      return new FrameworkTool(this, name, schema, Map.of(), mapping);
    }
    requireParameters(name, mapping, method);
    return new FrameworkTool(this, name, schema, method.parameters(), mapping);
  }

  /** An argument that never comes would have its need skipped, or judged by a default. */
  private static void requireParameters(String name, Mapping mapping, ToolMethod method) {
    List<ValuePath> targets = requireNonNullElse(mapping.labels().targets(), List.of());
    for (String argument :
        Stream.concat(
                mapping.arguments().stream(),
                targets.stream().flatMap(target -> target.names().stream().limit(1)))
            .toList()) {
      if (!method.parameters().containsKey(argument)) {
        throw new IllegalArgumentException(
            "a need of %s names '%s', but its parameters are %s; correct the name, or compile with -parameters"
                .formatted(name, argument, new TreeSet<>(method.parameters().keySet())));
      }
    }
  }

  private static Declaration declaration(String name, @Nullable ToolMethod method) {
    List<String> reads = method == null ? null : method.reads();
    List<String> writes = method == null ? null : method.writes();
    if (reads != null && writes != null) {
      throw new IllegalArgumentException(
          name + " has both @Reads and @Writes; list all that it needs in @Writes");
    }
    ToolLabels labels = method == null ? ToolLabels.NONE : method.labels();
    if (reads != null) {
      return new Declaration(name, Effect.READ, reads, labels);
    }
    return writes == null
        ? new Declaration(name, null, List.of(), labels)
        : new Declaration(name, Effect.WRITE, writes, labels);
  }
}
