package dev.capstile.app.cli.common;

import dev.capstile.internal.call.Identity;
import java.util.Collection;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that say who is calling. */
public final class IdentityOptions {
  @Option(
      names = "--agent",
      required = true,
      paramLabel = "AGENT",
      description = "The agent whose capabilities apply.")
  String agent = "";

  @Mixin CallerOptions caller = new CallerOptions();

  /** {@code --agent} alone, as a command sets it that reads its own arguments. */
  public static IdentityOptions of(String agent) {
    var options = new IdentityOptions();
    options.agent = agent;
    return options;
  }

  /**
   * The identity that the flags give.
   *
   * @throws UsageError if the agent is not among the known ones, or a value is blank
   */
  public Identity identity(Collection<String> knownAgents) {
    UsageError.ifUnknownAgent(agent, knownAgents);
    return caller.identity(agent);
  }

  /** The flags beside {@code --agent}, as another command would be given them. */
  public List<String> words() {
    return caller.words();
  }
}
