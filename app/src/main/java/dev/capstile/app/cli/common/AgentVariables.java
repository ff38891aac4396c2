package dev.capstile.app.cli.common;

import dev.capstile.app.wiring.Installation;
import dev.capstile.gateway.process.LaunchCommand;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import picocli.CommandLine.Option;

/** {@code --pass-env}. An agent needs its own keys, and must not get those of the gate's tools. */
public final class AgentVariables {
  @Option(
      names = "--pass-env",
      split = ",",
      paramLabel = "NAME",
      description =
          "Give the agent this variable although the configuration uses it. Repeat it for each.")
  List<String> passed = new ArrayList<>();

  /** This process's variables without those that the configuration uses. Says which those are. */
  public Map<String, String> given(Installation installation, Terminal terminal) {
    Map<String, String> env = new HashMap<>(System.getenv());
    Set<String> withheld = withheld(installation).keySet();
    env.keySet().removeAll(withheld);
    if (!withheld.isEmpty()) {
      terminal.error(
          "the agent does not get "
              + String.join(", ", withheld)
              + ", which the configuration uses; see --pass-env");
    }
    return env;
  }

  /** The variables that the agent does not get. */
  public Map<String, String> withheld(Installation installation) {
    Map<String, String> withheld = new TreeMap<>(System.getenv());
    withheld.keySet().retainAll(installation.variablesUsed());
    withheld.keySet().removeIf(name -> passed.contains(name) || LaunchCommand.isInherited(name));
    return withheld;
  }
}
