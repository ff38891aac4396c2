package dev.capstile.internal.adapter;

import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.config.ToolAnnotations;
import dev.capstile.internal.mapping.ToolLabels;
import dev.capstile.internal.pipeline.ConfigSnapshot;
import java.time.Clock;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Puts a framework's tools behind a harness. Safe for concurrent use. */
public final class FrameworkTools {
  private final JavaDoor door;
  private final Supplier<ConfigSnapshot> config;
  private final Clock clock;
  private final GatedMethods methods;
  private final Predicate<Exception> noEffect;

  /** The tools of each snapshot must be {@link ProgramTools}. */
  public FrameworkTools(
      JavaDoor door,
      Supplier<ConfigSnapshot> config,
      Clock clock,
      GatedMethods methods,
      Predicate<Exception> noEffect) {
    this.door = door;
    this.config = config;
    this.clock = clock;
    this.methods = methods;
    this.noEffect = noEffect;
  }

  /** Those of a harness. */
  public static FrameworkTools of(HarnessBase harness) {
    return harness.frameworkTools;
  }

  public JavaDoor door() {
    return door;
  }

  boolean couldUse(Identity caller, ToolAnnotations tool) {
    ConfigSnapshot current = config.get();
    return current.couldUse(
        caller, ProgramTools.mappingsOf(current.tools()).of(tool), clock.instant());
  }

  boolean hadNoEffect(Exception thrown) {
    return noEffect.test(thrown);
  }

  Outcome refuse(Identity caller, String toolName, Refusal refusal) {
    return door.pipeline().refuse(Door.JAVA, caller, toolName, refusal);
  }

  /** Blocks and records a model's call for which the application named no caller. */
  public Outcome refuseWithoutCaller(String toolName) {
    return refuse(
        Identity.of(""),
        toolName,
        new Refusal(
            Reason.UNAUTHENTICATED,
            "the application named no caller for this request, so no tool can run; do not retry"));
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
    if (method == null) {
      return new FrameworkTool(
          this, ToolAnnotations.of(name, null, null, ToolLabels.NONE), schema, Map.of());
    }
    var tool = ToolAnnotations.of(name, method.reads(), method.writes(), method.labels());
    methods.add(tool, method.parameters().keySet(), config.get());
    return new FrameworkTool(this, tool, schema, method.parameters());
  }

  /**
   * Holds the policy against the tools made so far. Call it once a whole set is made.
   *
   * @throws IllegalArgumentException if a deny or ask was meant for a tool that it cannot match
   */
  public void checkPolicy() {
    methods.checkAdded(config.get());
  }
}
