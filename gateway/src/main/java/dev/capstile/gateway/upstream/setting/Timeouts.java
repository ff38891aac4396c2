package dev.capstile.gateway.upstream.setting;

import dev.capstile.internal.config.YamlNode;
import java.time.Duration;

/** How long to wait for a server. */
public final class Timeouts {
  /**
   * Half of the 60 s after which the MCP SDKs give up, so that a client hears the gate's answer.
   */
  public static final Duration DEFAULT = Duration.ofSeconds(30);

  /** How long a late answer may still settle a call: as long as a retry is recognised. */
  public static final Duration LATE = Duration.ofMinutes(10);

  private Timeouts() {}

  /** The {@code timeout} of a server or a tool. */
  public static Duration read(YamlNode owner, Duration fallback) {
    return owner.find("timeout").map(Timeouts::positive).orElse(fallback);
  }

  /** A timeout as the configuration would spell it. */
  public static String spell(Duration timeout) {
    return timeout.toMillisPart() == 0 ? timeout.toSeconds() + "s" : timeout.toMillis() + "ms";
  }

  private static Duration positive(YamlNode node) {
    if (!node.duration().isPositive()) {
      throw node.origin().error("timeout must be longer than zero");
    }
    return node.duration();
  }
}
