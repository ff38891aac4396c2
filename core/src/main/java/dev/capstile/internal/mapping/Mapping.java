package dev.capstile.internal.mapping;

import dev.capstile.call.Call;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.rules.Need;
import dev.capstile.internal.rules.NeedShape;
import dev.capstile.internal.scope.file.OwnFiles;
import dev.capstile.internal.text.FieldText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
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

  private Mapping(Builder builder) {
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
  public static Builder builder(String server, String tool) {
    return new Builder(server.isEmpty() ? "tool." + tool : "tool." + server + "." + tool);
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
                collector.mentioned());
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

  /** Collects a mapping's parts. A mistake in one is reported at once, with its origin. */
  public static final class Builder {
    /** A JSON path, pointer or pattern would match no field, and so would hide nothing. */
    private static final Pattern RESULT_FIELD =
        Pattern.compile(
            "((\\[])+\\.)?NAME(\\.NAME)*".replace("NAME", "(?!\\$\\.)[^\\[\\].*/?]+(\\[])*"));

    private final String unmappedName;
    private final List<NeedTemplate> needs = new ArrayList<>();
    private final List<RefusedArguments> refusedArguments = new ArrayList<>();
    private @Nullable Effect effect;
    private boolean trustedRead;
    private boolean harmless;
    private List<String> recorded = List.of();
    private List<String> redacted = List.of();
    private Path root = Path.of("").toAbsolutePath();
    private GuardedFiles guards = GuardedFiles.NONE;
    private @Nullable List<ReachedFiles> reaches;
    private @Nullable Mapping presumed;
    private List<Path> otherRoots = List.of();
    private boolean onlyReaches;
    private boolean idempotent;
    private boolean failsCleanly;
    private boolean cancellable;
    private RetrySettings.@Nullable Dedupe dedupe;
    private @Nullable PreviewArguments preview;
    private SentArguments sent = SentArguments.ALL;
    private ToolLabels labels = ToolLabels.NONE;
    private List<NeedShape> listedWith = List.of();
    private List<String> serverCapabilities = List.of();

    private Builder(String unmappedName) {
      this.unmappedName = unmappedName;
    }

    /** The effect of a call to which a need applies; a write unless stated. */
    public Builder effect(Effect effect) {
      this.effect = effect;
      return this;
    }

    /** Whether a trusted server calls the tool read-only. A stated effect comes first. */
    public Builder trustedRead(boolean trustedRead) {
      this.trustedRead = trustedRead;
      return this;
    }

    /** Makes a call to which no need applies pass, unless a deny or an ask names the tool. */
    public Builder harmless() {
      harmless = true;
      trustedRead = true;
      reaches = List.of();
      return this;
    }

    /** Shows a {@link #harmless} tool also to an agent who holds any of these shapes. */
    public Builder listedWith(List<NeedShape> shapes) {
      listedWith = List.copyOf(shapes);
      return this;
    }

    /** Adds a need. */
    public Builder need(NeedSpec need) {
      needs.add(NeedTemplate.parse(need));
      return this;
    }

    /** All the files that the tool reaches beside its needs. */
    public Builder reaches(List<ReachedFiles> reaches) {
      this.reaches = List.copyOf(reaches);
      return this;
    }

    /** States that the tool opens nothing in a {@code whole} folder but what it reaches. */
    public Builder onlyReaches() {
      onlyReaches = true;
      return this;
    }

    /** What is presumed of a call to which no need applies; see {@link IndirectAccess}. */
    public Builder presumed(@Nullable Mapping presumed, List<Path> otherRoots) {
      this.presumed = presumed;
      this.otherRoots = otherRoots;
      return this;
    }

    /** Adds to the arguments that are refused. */
    public Builder refuse(List<RefusedArguments> more) {
      refusedArguments.addAll(more);
      return this;
    }

    /** The arguments that the audit may keep. */
    public Builder record(List<String> arguments) {
      recorded = List.copyOf(arguments);
      return this;
    }

    /**
     * Adds fields of a result that reach neither the caller nor the ledger.
     *
     * @throws IllegalArgumentException if one is not written like {@code items[].iban}
     */
    public Builder redact(List<String> fields) {
      for (String field : fields) {
        if (field.length() > FieldText.MAX_LENGTH || !RESULT_FIELD.matcher(field).matches()) {
          throw new IllegalArgumentException(
              "'%s' is not a field of a result; write names with dots between them and [] for a list, like card or \"items[].iban\""
                  .formatted(field));
        }
      }
      redacted = Stream.concat(redacted.stream(), fields.stream()).distinct().toList();
      return this;
    }

    /** See {@link RetrySettings}. */
    public Builder idempotent(boolean idempotent) {
      this.idempotent = idempotent;
      return this;
    }

    /** See {@link RetrySettings}. */
    public Builder cancellable(boolean cancellable) {
      this.cancellable = cancellable;
      return this;
    }

    /** See {@link RetrySettings}. */
    public Builder failsCleanly(boolean failsCleanly) {
      this.failsCleanly = failsCleanly;
      return this;
    }

    /** See {@link RetrySettings.Dedupe}. */
    public Builder dedupe(RetrySettings.Dedupe dedupe) {
      this.dedupe = dedupe;
      return this;
    }

    /** See {@link PreviewArguments}. */
    public Builder preview(PreviewArguments preview) {
      this.preview = preview;
      return this;
    }

    /** Changes the labels, of which there are none at first. */
    public Builder label(UnaryOperator<ToolLabels> change) {
      labels = change.apply(labels);
      return this;
    }

    /** Which arguments reach the tool; all unless stated. */
    public Builder sent(SentArguments sent) {
      this.sent = sent;
      return this;
    }

    /** The base of relative paths; the working folder unless stated. */
    public Builder root(Path root) {
      this.root = root;
      return this;
    }

    /** The files that only a rule which names them can give. */
    public Builder guards(GuardedFiles guards) {
      this.guards = guards;
      return this;
    }

    /** The capabilities of the server's other tools, whose denies bind an unmapped call too. */
    public Builder serverCapabilities(Collection<String> names) {
      serverCapabilities = List.copyOf(names);
      return this;
    }

    /** The mapping as it stands. */
    public Mapping build() {
      return new Mapping(this);
    }

    private List<List<String>> argumentPaths() {
      Set<List<String>> paths = new LinkedHashSet<>();
      needs.stream().flatMap(NeedTemplate::argumentPaths).forEach(paths::add);
      refusedArguments.forEach(refused -> paths.addAll(refused.when().argumentPaths()));
      sent.templated().forEach(name -> paths.add(List.of(name)));
      if (reaches != null) {
        reaches.stream().flatMap(ReachedFiles::argumentPaths).forEach(paths::add);
      }
      if (labels.targets() != null) {
        labels.targets().forEach(target -> paths.add(target.names()));
      }
      if (dedupe != null) {
        dedupe.by().forEach(name -> paths.add(List.of(name.split("\\.", -1))));
      }
      if (preview != null) {
        preview.args().keySet().forEach(name -> paths.add(List.of(name)));
      }
      return List.copyOf(paths);
    }
  }
}
