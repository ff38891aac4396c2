package dev.capstile.app.cli.common;

import dev.capstile.call.Field;
import dev.capstile.internal.call.Identity;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say for whom an agent calls. What they set is bound: rules may rely on it. */
public final class CallerOptions {
  @Option(
      names = "--actor",
      paramLabel = "ID",
      description = "The person for whom the agent acts (default: the OS user).")
  @Nullable String actor;

  @Option(
      names = "--workspace",
      paramLabel = "ID",
      description = "The tenant or project (default: the one named 'default').")
  @Nullable String workspace;

  @Option(
      names = "--groups",
      paramLabel = "G,...",
      description = "The actor's groups, for conditions on call.groups.")
  @Nullable String groups;

  /**
   * The agent, with what the flags bind.
   *
   * @throws UsageError if a value is blank, or is an unfilled variable
   */
  public Identity identity(String agent) {
    return Identity.of(agent)
        .bind(Field.ACTOR_ID, bound("--actor", actor))
        .bind(Field.WORKSPACE_ID, bound("--workspace", workspace))
        .inGroups(UsageError.groups(bound("--groups", groups)));
  }

  /** These flags as words, to hand on to another command. */
  public List<String> words() {
    return Stream.of(
            flag("--actor", actor), flag("--workspace", workspace), flag("--groups", groups))
        .flatMap(List::stream)
        .toList();
  }

  private static List<String> flag(String name, @Nullable String value) {
    return value == null ? List.of() : List.of(name, value);
  }

  /** A client starts the gate with no shell, so a variable in its settings arrives as typed. */
  private static @Nullable String bound(String flag, @Nullable String value) {
    if (value != null && value.matches("\\$[A-Za-z_]\\w*|\\$\\{.*}|%\\w+%|\\{\\{.*}}")) {
      throw new UsageError(
          flag + " is " + value + ", a variable that nothing has filled in; give its value");
    }
    return UsageError.ifBlank(flag, value);
  }
}
