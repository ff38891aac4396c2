package dev.capstile.internal.mapping;

import dev.capstile.internal.rules.NeedShape;
import dev.capstile.internal.text.FieldText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects a mapping's parts. A mistake in one is reported at once, with its origin. */
public final class MappingBuilder {
  /** A JSON path, pointer or pattern would match no field, and so would hide nothing. */
  private static final Pattern RESULT_FIELD =
      Pattern.compile(
          "((\\[])+\\.)?NAME(\\.NAME)*".replace("NAME", "(?!\\$\\.)[^\\[\\].*/?|;]+(\\[])*"));

  // The constructor of Mapping reads these.
  final String unmappedName;
  final List<NeedTemplate> needs = new ArrayList<>();
  final List<RefusedArguments> refusedArguments = new ArrayList<>();
  @Nullable Effect effect;
  boolean trustedRead;
  boolean harmless;
  List<String> recorded = List.of();
  List<String> redacted = List.of();
  Path root = Path.of("").toAbsolutePath();
  GuardedFiles guards = GuardedFiles.NONE;
  @Nullable List<ReachedFiles> reaches;
  @Nullable Mapping presumed;
  List<Path> otherRoots = List.of();
  boolean onlyReaches;
  boolean idempotent;
  boolean failsCleanly;
  boolean cancellable;
  RetrySettings.@Nullable Dedupe dedupe;
  @Nullable PreviewArguments preview;
  SentArguments sent = SentArguments.ALL;
  ToolLabels labels = ToolLabels.NONE;
  List<NeedShape> listedWith = List.of();
  List<String> serverCapabilities = List.of();

  MappingBuilder(String unmappedName) {
    this.unmappedName = unmappedName;
  }

  /** The effect of a call to which a need applies; a write unless stated. */
  public MappingBuilder effect(Effect effect) {
    this.effect = effect;
    return this;
  }

  /** Whether a trusted server calls the tool read-only. A stated effect comes first. */
  public MappingBuilder trustedRead(boolean trustedRead) {
    this.trustedRead = trustedRead;
    return this;
  }

  /** Makes a call to which no need applies pass, unless a deny or an ask names the tool. */
  public MappingBuilder harmless() {
    harmless = true;
    trustedRead = true;
    reaches = List.of();
    return this;
  }

  /** Shows a {@link #harmless} tool also to an agent who holds any of these shapes. */
  public MappingBuilder listedWith(List<NeedShape> shapes) {
    listedWith = List.copyOf(shapes);
    return this;
  }

  /** Adds a need. */
  public MappingBuilder need(NeedSpec need) {
    needs.add(NeedTemplate.parse(need));
    return this;
  }

  /** All the files that the tool reaches beside its needs. */
  public MappingBuilder reaches(List<ReachedFiles> reaches) {
    this.reaches = List.copyOf(reaches);
    return this;
  }

  /** States that the tool opens nothing in a {@code whole} folder but what it reaches. */
  public MappingBuilder onlyReaches() {
    onlyReaches = true;
    return this;
  }

  /** What is presumed of a call to which no need applies; see {@link IndirectAccess}. */
  public MappingBuilder presumed(@Nullable Mapping presumed, List<Path> otherRoots) {
    this.presumed = presumed;
    this.otherRoots = otherRoots;
    return this;
  }

  /** Adds to the arguments that are refused. */
  public MappingBuilder refuse(List<RefusedArguments> more) {
    refusedArguments.addAll(more);
    return this;
  }

  /** The arguments that the audit may keep. */
  public MappingBuilder record(List<String> arguments) {
    recorded = List.copyOf(arguments);
    return this;
  }

  /**
   * Adds fields of a result that reach neither the caller nor the ledger.
   *
   * @throws IllegalArgumentException if one is not written like {@code items[].iban}
   */
  public MappingBuilder redact(List<String> fields) {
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
  public MappingBuilder idempotent(boolean idempotent) {
    this.idempotent = idempotent;
    return this;
  }

  /** See {@link RetrySettings}. */
  public MappingBuilder cancellable(boolean cancellable) {
    this.cancellable = cancellable;
    return this;
  }

  /** See {@link RetrySettings}. */
  public MappingBuilder failsCleanly(boolean failsCleanly) {
    this.failsCleanly = failsCleanly;
    return this;
  }

  /** See {@link RetrySettings.Dedupe}. */
  public MappingBuilder dedupe(RetrySettings.Dedupe dedupe) {
    this.dedupe = dedupe;
    return this;
  }

  /** See {@link PreviewArguments}. */
  public MappingBuilder preview(PreviewArguments preview) {
    this.preview = preview;
    return this;
  }

  /** Changes the labels, of which there are none at first. */
  public MappingBuilder label(UnaryOperator<ToolLabels> change) {
    labels = change.apply(labels);
    return this;
  }

  /** Which arguments reach the tool; all unless stated. */
  public MappingBuilder sent(SentArguments sent) {
    this.sent = sent;
    return this;
  }

  /** The base of relative paths; the working folder unless stated. */
  public MappingBuilder root(Path root) {
    this.root = root;
    return this;
  }

  /** The files that only a rule which names them can give. */
  public MappingBuilder guards(GuardedFiles guards) {
    this.guards = guards;
    return this;
  }

  /** The capabilities of the server's other tools, whose denies bind an unmapped call too. */
  public MappingBuilder serverCapabilities(Collection<String> names) {
    serverCapabilities = List.copyOf(names);
    return this;
  }

  /** The mapping as it stands. */
  public Mapping build() {
    return new Mapping(this);
  }

  List<List<String>> argumentPaths() {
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
