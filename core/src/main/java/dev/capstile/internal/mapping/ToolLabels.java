package dev.capstile.internal.mapping;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a mapping says about who can write a tool's result, and where its effect goes.
 *
 * @param trustedFields the values of the result that a stranger cannot choose
 * @param isPrivate whether the result must not leave unseen
 * @param targets the arguments that say where the effect goes; empty if it goes nowhere, and null
 *     if nobody has said
 */
public record ToolLabels(
    Trust result,
    List<ValuePath> trustedFields,
    boolean isPrivate,
    @Nullable List<ValuePath> targets) {
  /** For a tool that nobody has labelled. */
  public static final ToolLabels NONE = new ToolLabels(Trust.UNTRUSTED, List.of(), false, null);

  /** Who can write a result. */
  public enum Trust {
    UNTRUSTED,
    TRUSTED,
    /** The files and commands that a call needs say whether it stays within the project. */
    IN_PROJECT;

    /** As a mapping spells it. */
    public String code() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** These labels with another kind of result. */
  public ToolLabels withResult(Trust other) {
    return new ToolLabels(other, trustedFields, isPrivate, targets);
  }

  /** These labels with more trusted fields. */
  public ToolLabels withTrustedFields(List<String> more) {
    return new ToolLabels(result, plus(trustedFields, more), isPrivate, targets);
  }

  /** These labels for a private result. */
  public ToolLabels asPrivate() {
    return new ToolLabels(result, trustedFields, true, targets);
  }

  /** These labels with more targets, perhaps none. */
  public ToolLabels withTargets(List<String> more) {
    return new ToolLabels(
        result, trustedFields, isPrivate, plus(requireNonNullElse(targets, List.of()), more));
  }

  private static List<ValuePath> plus(List<ValuePath> paths, List<String> more) {
    return Stream.concat(paths.stream(), more.stream().map(ValuePath::parse)).toList();
  }
}
