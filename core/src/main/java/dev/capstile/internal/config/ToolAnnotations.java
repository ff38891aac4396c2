package dev.capstile.internal.config;

import dev.capstile.internal.mapping.Effect;
import dev.capstile.internal.mapping.ToolLabels;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the annotations of a framework's tool say.
 *
 * @param effect null if it has neither {@code @Reads} nor {@code @Writes}
 */
public record ToolAnnotations(
    String name, @Nullable Effect effect, List<String> needs, ToolLabels labels) {

  /**
   * A tool with the values of its annotations, each null if it lacks that one.
   *
   * @throws IllegalArgumentException if it has both
   */
  public static ToolAnnotations of(
      String name, @Nullable List<String> reads, @Nullable List<String> writes, ToolLabels labels) {
    if (reads != null && writes != null) {
      throw new IllegalArgumentException(
          name + " has both @Reads and @Writes; list all that it needs in @Writes");
    }
    if (reads != null) {
      return new ToolAnnotations(name, Effect.READ, reads, labels);
    }
    return writes == null
        ? new ToolAnnotations(name, null, List.of(), labels)
        : new ToolAnnotations(name, Effect.WRITE, writes, labels);
  }
}
