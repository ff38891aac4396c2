package dev.capstile;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Call;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.mapping.Effect;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.mapping.MappingBuilder;
import dev.capstile.internal.mapping.NeedSpec;
import dev.capstile.internal.mapping.PreviewArguments;
import dev.capstile.internal.mapping.RetrySettings;
import dev.capstile.internal.mapping.ToolLabels;
import dev.capstile.internal.source.Origin;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolInvocation;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.internal.tool.ToolRunner;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Java function behind the gate, with what a call of it needs. Immutable. */
public final class Tool {

  /** The tool's work. It runs on the calling thread, and calls may overlap. */
  @FunctionalInterface
  public interface Handler {
    /**
     * Does the work for a call that has passed the gate.
     *
     * @param call the whole contract, with {@code file:} and {@code url:} arguments as they were
     *     checked
     * @return anything with a JSON form, such as a string, a map or a record
     * @throws NoEffectException to report a failure that changed nothing
     * @throws Exception fails a read, and leaves a write unknown; the agent learns only its type
     */
    @Nullable Object run(Call call) throws Exception;
  }

  private final String name;
  private final Handler handler;
  private final List<Consumer<MappingBuilder>> mapping;
  private final Map<String, @Nullable Object> definition;

  private Tool(
      String name,
      Handler handler,
      List<Consumer<MappingBuilder>> mapping,
      Map<String, @Nullable Object> definition) {
    this.name = requireNonNull(name, "name");
    this.handler = requireNonNull(handler, "handler");
    this.mapping = mapping;
    this.definition = definition;
  }

  /**
   * A tool that changes nothing. Until it has needs, it is a write that needs {@code tool.NAME}.
   */
  public static Tool read(String name, Handler handler) {
    return new Tool(name, handler, List.of(), Map.of()).mapped(tool -> tool.effect(Effect.READ));
  }

  /** A tool that may change something. Until it has needs, it needs {@code tool.NAME}. */
  public static Tool write(String name, Handler handler) {
    return new Tool(name, handler, List.of(), Map.of()).mapped(tool -> tool.effect(Effect.WRITE));
  }

  /**
   * This tool, also needing these capabilities. Each may take its resource from the arguments, as
   * in {@code github.write on repo:{owner}/{repo}}.
   */
  public Tool needs(String... templates) {
    var specs =
        Stream.of(templates).map(cap -> new NeedSpec(cap, null, false, Origin.CODE)).toList();
    return mapped(tool -> specs.forEach(tool::need));
  }

  /** This tool, with the values of these arguments kept in the audit. List no secret. */
  public Tool recording(String... arguments) {
    List<String> names = List.of(arguments);
    return mapped(tool -> tool.record(names));
  }

  /**
   * This tool, with fields of its result, such as {@code card} or {@code items[].iban}, that reach
   * neither the caller nor the ledger. Each matches at any depth.
   */
  public Tool redacting(String... fields) {
    List<String> names = List.of(fields);
    return mapped(tool -> tool.redact(names));
  }

  /**
   * This write, declared safe to run again: a retry of a call whose outcome is unknown reaches the
   * handler a second time, with the same idempotency key.
   */
  public Tool idempotent() {
    return mapped(tool -> tool.idempotent(true));
  }

  /**
   * This write, run at most once {@code within} a time for each value of these arguments, whoever
   * calls. The same call again is replayed and any other is refused, unless the first one threw
   * {@link NoEffectException}.
   */
  public Tool dedupe(Duration within, String... arguments) {
    var dedupe = new RetrySettings.Dedupe(List.of(arguments), within);
    return mapped(tool -> tool.dedupe(dedupe));
  }

  /**
   * This write, with a handler that answers its dry runs. The preview must change nothing; the
   * write's own handler never sees a dry run.
   */
  public Tool preview(Handler preview) {
    requireNonNull(preview, "preview");
    Handler either = call -> (call.dryRun() ? preview : handler).run(call);
    return new Tool(name, either, mapping, definition)
        .mapped(tool -> tool.preview(new PreviewArguments(Map.of())));
  }

  /**
   * This tool with a JSON Schema. A write with an argument that the schema does not declare is then
   * blocked; checking the values is left to the handler.
   */
  public Tool inputSchema(Map<String, ? extends @Nullable Object> schema) {
    return new Tool(name, handler, mapping, Map.of("inputSchema", Json.freezeObject(schema)));
  }

  /** This tool, whose result no stranger can write, and so leaves a session trusted. */
  public Tool trustedResult() {
    return mapped(tool -> tool.label(labels -> labels.withResult(ToolLabels.Trust.TRUSTED)));
  }

  /**
   * This tool, with fields of its result, such as {@code [].email}, whose values a session may use
   * as targets.
   */
  public Tool trustedFields(String... fields) {
    List<String> paths = List.of(fields);
    return mapped(tool -> tool.label(labels -> labels.withTrustedFields(paths)));
  }

  /** This tool, whose result must not leave an untrusted session unseen. */
  public Tool privateResult() {
    return mapped(tool -> tool.label(ToolLabels::asPrivate));
  }

  /** This tool, with the arguments that say where its effect goes. With none, it goes nowhere. */
  public Tool targets(String... arguments) {
    List<String> paths = List.of(arguments);
    return mapped(tool -> tool.label(labels -> labels.withTargets(paths)));
  }

  /** The name by which the tool is called. */
  public String name() {
    return name;
  }

  GatedTool gated(Path root, Predicate<Exception> noEffect) {
    MappingBuilder builder = Mapping.builder("", name).root(root);
    mapping.forEach(step -> step.accept(builder));
    var runner =
        new ToolRunner() {
          @Override
          public ToolReply run(ToolInvocation invocation) throws Exception {
            return invoke(invocation);
          }

          @Override
          public boolean hadNoEffect(Exception thrown) {
            return noEffect.test(thrown);
          }
        };
    return new GatedTool(name, name, definition, builder.build(), false, runner);
  }

  private Tool mapped(Consumer<MappingBuilder> step) {
    return new Tool(name, handler, Lists.concat(mapping, List.of(step)), definition);
  }

  private ToolReply invoke(ToolInvocation invocation) throws Exception {
    Object result;
    try {
      result = handler.run(invocation.call());
    } catch (NoEffectException e) {
      return new ToolReply.NotReached(requireNonNull(e.getMessage()));
    }
    try {
      return new ToolReply.Done(Json.freeze(result));
    } catch (RuntimeException e) {
      // The handler has run, so this must not pass for an exception that means that it did not.
      return new ToolReply.Lost(name + " returned a value that has no JSON form", null);
    }
  }
}
