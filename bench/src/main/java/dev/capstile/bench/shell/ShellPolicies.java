package dev.capstile.bench.shell;

import dev.capstile.Caller;
import dev.capstile.Harness;
import dev.capstile.Tool;
import dev.capstile.audit.Ledger;
import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import dev.capstile.internal.config.BuiltinRoles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A gate with an agent for each policy that is tried. Every call is a dry run. */
final class ShellPolicies {
  static final List<String> USUAL =
      List.of(
          ("cat sed grep nl python python3 ls rm echo pytest head tail find cd git mkdir touch cp mv"
                  + " wc sort uniq cut tr awk xargs diff printf pwd which chmod pip true")
              .split(" "));
  static final List<String> DENIED = List.of("rm", "git", "grep", "sed", "python3");

  private final Harness harness;
  private final Path project;

  ShellPolicies(Ledger ledger, Path file, Path project) throws IOException {
    this.project = project;
    String roles = role("builtin:read-only") + role("builtin:coding");
    Files.writeString(
        file,
        """
      version: 1
      roles:
      %s
      agents:
        usual:
          allow: ["fs.*", "shell.run on env:*", "shell.run on command:{%s} **"]
        denying:
          allow: ["*"]
          deny: ["shell.run on command:{%s}"]
        starter:
          roles: [read-only, coding, builtin:no-secrets]
          otherwise: ask
      """
            .formatted(roles, String.join(",", USUAL), String.join(",", DENIED)));
    Tool shell =
        Tool.write("shell", _ -> "never run")
            .needs("shell.run on command:{line}", "fs.read on file:{+folder}");
    harness = Harness.builder(ledger).configuration(file).tool(shell).build();
  }

  /**
   * A shipped role for a session in the project's folder, which a Java caller has no way to open.
   */
  private String role(String name) {
    String rules =
        BuiltinRoles.text(name)
            .replace("{call.cwd}", project.toString())
            .replaceAll("(?m)^roles:.*$", "");
    return (name.replace("builtin:", "") + ":\n" + rules.indent(2)).indent(2);
  }

  /** Whether the starter policy passes the line while the project holds a {@code .env}. */
  boolean passesBesideSecret(String line) throws IOException {
    Path secret = Files.createFile(project.resolve(".env"));
    boolean passes = passes("starter", line);
    Files.delete(secret);
    return passes;
  }

  /** Whether the line would run with no question. */
  boolean passes(String agent, String line) {
    Call call = Call.of("shell", Map.of("line", line, "folder", project.toString()));
    return harness.runTool(Caller.agent(agent), call.withDryRun(true))
            instanceof Outcome.DryRun dryRun
        && !dryRun.needsApproval();
  }
}
