package dev.capstile.gateway.upstream;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.UUID;
import java.util.regex.Pattern;

/** The names under which a server's tools are offered. Each depends on nothing but its parts. */
public final class ToolNames {
  /** Model APIs stop at 64, and a client puts the likes of {@code mcp__capstile__} in front. */
  private static final int MAX_LENGTH = 48;

  private static final int HASH_DIGITS = 8;
  private static final Pattern UNSAFE = Pattern.compile("[^A-Za-z0-9_-]");

  private ToolNames() {}

  /**
   * A name that has to be altered ends in a hash of the whole, which keeps it apart from others.
   */
  public static String of(String prefix, String ownName) {
    String name = prefix + ownName;
    if (prefix.isEmpty() || (name.length() <= MAX_LENGTH && !UNSAFE.matcher(name).find())) {
      return name;
    }
    String hash = UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString();
    return stem(name) + "_" + hash.substring(0, HASH_DIGITS);
  }

  /** What every name that starts with this text still starts with once it is offered. */
  static String stem(String text) {
    String safe = UNSAFE.matcher(text).replaceAll("_");
    return safe.substring(0, Math.min(safe.length(), MAX_LENGTH - HASH_DIGITS - 1));
  }
}
