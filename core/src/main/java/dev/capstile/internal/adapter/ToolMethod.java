package dev.capstile.internal.adapter;

import dev.capstile.internal.mapping.ToolLabels;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The {@code @Tool} method behind a framework's tool.
 *
 * @param parameters by the names of the arguments that the framework binds to them
 */
public record ToolMethod(
    @Nullable List<String> reads,
    @Nullable List<String> writes,
    ToolLabels labels,
    Map<String, Type> parameters) {
  /** The members of a {@code @Labels} annotation as a mapping's labels. */
  public static ToolLabels labels(
      boolean trusted,
      String[] trustedFields,
      boolean isPrivate,
      String[] targets,
      boolean goesNowhere) {
    ToolLabels labels =
        ToolLabels.NONE
            .withResult(trusted ? ToolLabels.Trust.TRUSTED : ToolLabels.Trust.UNTRUSTED)
            .withTrustedFields(List.of(trustedFields));
    labels = isPrivate ? labels.asPrivate() : labels;
    return goesNowhere || targets.length > 0 ? labels.withTargets(List.of(targets)) : labels;
  }
}
