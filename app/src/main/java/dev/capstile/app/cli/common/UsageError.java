package dev.capstile.app.cli.common;

import dev.capstile.internal.text.Amounts;
import dev.capstile.internal.text.GroupNames;
import dev.capstile.internal.text.NameList;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The user asked for something that cannot be done. Shown as one line, with exit code 2. */
public final class UsageError extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public UsageError(String message) {
    super(message);
  }

  /**
   * Refuses a flag whose value is blank, and returns any other value. A blank one usually comes
   * from an unset shell variable, so it must not be taken for a flag that was left out.
   */
  public static @Nullable String ifBlank(String flag, @Nullable String value) {
    if (value != null && value.isBlank()) {
      throw new UsageError(flag + " must not be blank");
    }
    return value;
  }

  /**
   * Runs code on the user's values, and reports its {@link IllegalArgumentException} as bad usage.
   */
  public static <T> T ifInvalid(Supplier<T> make) {
    try {
      return make.get();
    } catch (IllegalArgumentException e) {
      throw new UsageError(String.valueOf(e.getMessage()));
    }
  }

  /** Reads a flag's value, and names the flag if that fails. */
  public static <T> T parse(String flag, String value, Function<String, T> parser) {
    try {
      return parser.apply(value);
    } catch (IllegalArgumentException e) {
      throw new UsageError(flag + " " + e.getMessage());
    }
  }

  /** The value of {@code --groups}, in which commas part the names; null if it was left out. */
  public static @Nullable List<String> groups(@Nullable String value) {
    return value == null
        ? null
        : ifInvalid(
            () -> GroupNames.check(Stream.of(value.split(",", -1)).map(String::strip).toList()));
  }

  /** A flag's value as a length of time. */
  public static Duration duration(String flag, String value) {
    return parse(flag, value, Amounts::duration);
  }

  /** Refuses an agent that is not among the known ones, and names the nearest of those. */
  public static void ifUnknownAgent(String agent, Collection<String> knownAgents) {
    if (!knownAgents.contains(agent)) {
      String known =
          knownAgents.isEmpty() ? "none" : NameList.nearest(agent, new TreeSet<>(knownAgents));
      throw new UsageError("unknown agent '" + agent + "'; the configuration has " + known);
    }
  }
}
