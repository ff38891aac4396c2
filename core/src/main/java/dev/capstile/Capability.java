package dev.capstile;

import static java.util.Objects.requireNonNull;

import dev.capstile.internal.rules.CapabilityText;
import dev.capstile.internal.source.Origin;

/**
 * A right, written {@code NAME on SCOPE}, such as {@code github.write on repo:acme/web}.
 *
 * @param name dotted, such as {@code github.write}
 * @param scope {@code type:path}, or {@code *} for anything
 */
public record Capability(String name, String scope) {

  /**
   * Checks the syntax.
   *
   * @throws IllegalArgumentException if the name or the scope is malformed
   */
  public Capability {
    CapabilityText.parse(
        requireNonNull(name, "name") + " on " + requireNonNull(scope, "scope"), Origin.CODE);
  }

  /**
   * Reads {@code NAME on SCOPE}; without {@code on}, the scope is {@code *}.
   *
   * @throws IllegalArgumentException if the text is malformed
   */
  public static Capability parse(String text) {
    CapabilityText cap = CapabilityText.parse(text, Origin.CODE);
    return new Capability(cap.name(), cap.scope());
  }

  @Override
  public String toString() {
    return name + " on " + scope;
  }
}
