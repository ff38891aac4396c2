package dev.capstile.internal.mapping;

import dev.capstile.call.Call;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.rules.Need;
import dev.capstile.internal.rules.NeedShape;
import dev.capstile.internal.rules.condition.Condition;
import dev.capstile.internal.rules.condition.TypedArgument;
import dev.capstile.internal.scope.file.OwnFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the gate knows about a tool: its effect, and how a call of it turns into needs. Immutable.
 */
public final class Mapping {
  private final Effect effect;
  private final List<NeedTemplate> needs;
  private final List<Placeholder> placeholders;
  private final List<RefusedArguments> refusedArguments;
  private final List<String> recorded;
  private final List<String> redacted;
  private final Path root;
  private final GuardedFiles guards;
  private final IndirectAccess reaches;

  /** All that the tool opens in a {@code whole} folder; null if that may be anything. */
  private final @Nullable List<ReachedFiles> opened;

  private final RetrySettings retries;
  private final @Nullable PreviewArguments preview;
  private final SentArguments sent;
  private final ToolLabels labels;
  private final List<NeedShape> listedWith;

  /** The way to each value that the mapping or the tool's templates name. */
  private final List<List<String>> argumentPaths;

  // For a call to which no need applies.
  private final String unmappedName;
  private final Need.Kind unmappedKind;
  private final List<String> serverCapabilities;

  Mapping(MappingBuilder builder) {
    needs = List.copyOf(builder.needs);
    placeholders = needs.stream().flatMap(NeedTemplate::placeholders).toList();
    boolean reads =
        builder.effect == null
            ? builder.trustedRead
            : builder.effect == Effect.READ && (builder.trustedRead || !needs.isEmpty());
    effect = reads ? Effect.READ : Effect.WRITE;
    refusedArguments = List.copyOf(builder.refusedArguments);
    recorded = builder.recorded;
    redacted = builder.redacted;
    root = builder.root;
    guards = builder.guards;
    opened = builder.onlyReaches ? builder.reaches : null;
    reaches =
        new IndirectAccess(
            builder.reaches,
            builder.presumed,
            Stream.concat(Stream.of(root), builder.otherRoots.stream()).distinct().toList());
    retries =
        new RetrySettings(
            builder.idempotent, builder.cancellable, builder.failsCleanly, builder.dedupe);
    preview = builder.preview;
    sent = builder.sent;
    labels = builder.labels;
    listedWith = builder.listedWith;
    argumentPaths = builder.argumentPaths();
    unmappedName = builder.unmappedName;
    unmappedKind = builder.harmless ? Need.Kind.UNLESS_DENIED : Need.Kind.ORDINARY;
    serverCapabilities =
        Stream.concat(needs.stream().map(NeedTemplate::name), builder.serverCapabilities.stream())
            .distinct()
            .toList();
  }

  /** Starts the mapping of a server's tool; {@code server} is empty for a Java tool. */
  public static MappingBuilder builder(String server, String tool) {
    return new MappingBuilder(server.isEmpty() ? "tool." + tool : "tool." + server + "." + tool);
  }

  /** The effect of a call to which a need applies. The {@link ResolvedNeeds} has the last word. */
  public Effect effect() {
    return effect;
  }

  /** The needs as they were declared; none if nobody mapped the tool. */
  public List<NeedSpec> needs() {
    return needs.stream().map(NeedTemplate::spec).toList();
  }

  /** What a call reaches beside its needs. */
  public IndirectAccess reaches() {
    return reaches;
  }

  /** The top-level arguments from which the needs take their resources. */
  public List<String> arguments() {
    return needs.stream().flatMap(NeedTemplate::arguments).distinct().toList();
  }

  /** Who can write its result, and where its effect goes. */
  public ToolLabels labels() {
    return labels;
  }

  /** The arguments that the audit may keep. */
  public List<String> recorded() {
    return recorded;
  }

  /** The fields of a result that reach neither the caller nor the ledger. */
  public List<String> redacted() {
    return redacted;
  }

  /** Whether a write may be sent again, or given up. */
  public RetrySettings retries() {
    return retries;
  }

  /** How to ask the tool what a write would do; null if it cannot be asked. */
  public @Nullable PreviewArguments preview() {
    return preview;
  }

  /** The capabilities of which any deny blocks every call; none for a tool that is mapped. */
  public List<String> boundByDeniesOf() {
    return needs.isEmpty() ? serverCapabilities : List.of();
  }

  /** Every need that some call could have. */
  public List<NeedShape> shapes() {
    List<NeedShape> shapes = new ArrayList<>(needs.stream().map(NeedTemplate::shape).toList());
    if (needs.stream().noneMatch(NeedTemplate::alwaysApplies)) {
      shapes.add(new NeedShape(unmappedName, null, false));
    }
    return shapes;
  }

  /** The types that its own conditions expect of arguments, and the rules on its capabilities. */
  public List<TypedArgument> argumentTypes(Function<String, Stream<TypedArgument>> ofRulesOn) {
    Stream<Condition> conditions =
        Stream.concat(
            needs.stream().flatMap(need -> Stream.ofNullable(need.when())),
            refusedArguments.stream().map(RefusedArguments::when));
    Stream<String> capabilities =
        Stream.concat(shapes().stream().map(NeedShape::name), boundByDeniesOf().stream());
    return Stream.concat(
            conditions.flatMap(when -> when.argumentTypes().stream()),
            capabilities.distinct().flatMap(ofRulesOn))
        .toList();
  }

  /** Whether some call might pass for an agent who holds these shapes. */
  public boolean couldPass(Predicate<NeedShape> held) {
    if (listedWith.stream().anyMatch(held)) {
      return true;
    }
    List<NeedShape> always =
        needs.stream().filter(NeedTemplate::alwaysApplies).map(NeedTemplate::shape).toList();
    return always.isEmpty() ? shapes().stream().anyMatch(held) : always.stream().allMatch(held);
  }

  /** The arguments less those that only fill an optional place; see {@link FillerArguments}. */
  public Map<String, @Nullable Object> withoutFillers(
      Map<String, @Nullable Object> args, Map<String, @Nullable Object> schema) {
    return new FillerArguments(schema, placeholders).without(args);
  }

  /** What a call needs that is made in no ACP session. */
  public ResolvedNeeds resolve(Call call, Map<String, @Nullable Object> inputSchema, OwnFiles own)
      throws Refusal {
    return resolve(call, null, inputSchema, own);
  }

  /**
   * Works out what a call needs. It reads the disk for {@code file:} needs, and changes nothing.
   *
   * @param folder the folder of the caller's ACP session, if it has one
   * @param inputSchema empty if the tool has none
   * @throws Refusal if the arguments do not say what the call would touch, or are past a bound
   */
  public ResolvedNeeds resolve(
      Call call, @Nullable Path folder, Map<String, @Nullable Object> inputSchema, OwnFiles own)
      throws Refusal {
    ArgumentNames.check(call.args(), argumentPaths, inputSchema);
    for (RefusedArguments refused : refusedArguments) {
      refused.check(call);
    }
    var filler = new TemplateFiller(call, root, folder);
    var collector = new NeedCollector(filler, root, effect, own, guards);
    List<NeedTemplate> applying = new ArrayList<>(needs);
    applying.removeIf(need -> !need.appliesTo(call));
    collector.addAll(applying, () -> mayOpenOwnFile(call, folder, own));
    List<Need> found = collector.needs();
    ResolvedNeeds resolved =
        found.isEmpty()
            ? unmapped(call)
            : new ResolvedNeeds(
                collector.effect(),
                found,
                filler.args(),
                collector.listings(),
                collector.mentioned(),
                collector.walkedFolders());
    if (resolved.effect() == Effect.WRITE && inputSchema.isEmpty()) {
      DeclaredArguments.checkWithoutSchema(call.args(), argumentPaths, sent);
    } else if (resolved.effect() == Effect.WRITE) {
      DeclaredArguments.check(call.args(), inputSchema);
    }
    return resolved;
  }

  private boolean mayOpenOwnFile(Call call, @Nullable Path folder, OwnFiles own) {
    return opened == null
        || opened.stream()
            .anyMatch(it -> it.includesAny(own, call, new TemplateFiller(call, root, folder)));
  }

  /** Nothing says what the call touches, so it might be anything that the server's tools can. */
  private ResolvedNeeds unmapped(Call call) {
    List<Need> all = new ArrayList<>(List.of(new Need(unmappedName, null, unmappedKind, null)));
    serverCapabilities.forEach(
        name -> all.add(new Need(name, null, Need.Kind.UNLESS_DENIED, null)));
    return new ResolvedNeeds(
        needs.isEmpty() ? effect : Effect.WRITE, List.copyOf(all), call.args());
  }
}
