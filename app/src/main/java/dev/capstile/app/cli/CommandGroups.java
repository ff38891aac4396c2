package dev.capstile.app.cli;

import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.UsageMessageSpec;

/** Lists the commands in {@code capstile --help} under a heading for each job. */
final class CommandGroups {
  /** Each heading, by the first command under it. {@link RootCommand} has the order. */
  private static final Map<String, String> HEADINGS =
      Map.of(
          "demo", "Get started",
          "run", "Put an agent behind the gate",
          "check", "Write and test a policy",
          "tools", "Manage servers and their tools",
          "approvals", "Decide",
          "token", "Give and take away access",
          "audit", "Look back, and keep the ledger");

  private CommandGroups() {}

  static CommandLine addTo(CommandLine root) {
    root.getCommandSpec().usageMessage().commandListHeading("");
    root.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_COMMAND_LIST, CommandGroups::render);
    return root;
  }

  /** Picocli lays out one table, so that all groups have the same columns. */
  private static String render(Help help) {
    String list = help.commandList();
    for (Map.Entry<String, String> heading : HEADINGS.entrySet()) {
      list =
          list.replaceFirst(
              "(?m)^  " + heading.getKey() + " ", "\n" + heading.getValue() + ":\n$0");
    }
    return list;
  }
}
