package dev.capstile.app.cli.hook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.app.client.ClientFiles;
import dev.capstile.app.client.HookStatus;
import dev.capstile.app.wiring.Installation;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.door.hook.HookAnswer;
import dev.capstile.gateway.door.hook.HookClient;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/** Runs the installed hook as its client would, on a write to the policy. No rule allows that. */
final class HookProbe {
  private static final Pattern BLOCKED =
      Pattern.compile("blocked this call \\(\\w+, (call_\\w+)\\)");

  private HookProbe() {}

  /** What went wrong; empty if the hook refused the write and the audit has that. */
  static Optional<String> fault(HookStatus status, Installation installation)
      throws IOException, InterruptedException {
    ClientFiles files = status.files();
    var builder =
        new ProcessBuilder("/bin/sh", "-c", status.command())
            .directory(files.project().toFile())
            .redirectErrorStream(true);
    builder.environment().put("CLAUDE_PROJECT_DIR", files.project().toString());
    Process hook = builder.start();
    try (OutputStream input = hook.getOutputStream()) {
      input.write(event(files, status.config()).getBytes(UTF_8));
    } catch (IOException endedEarly) {
      // Its output says why.
    }
    String said = new String(hook.getInputStream().readAllBytes(), UTF_8).strip();
    Matcher blocked = BLOCKED.matcher(said);
    if (hook.waitFor() == HookAnswer.REFUSED
        && blocked.find()
        && installation.ledger().audit().call(blocked.group(1)).isPresent()) {
      return Optional.empty();
    }
    return Optional.of(
        hook.exitValue() == HookAnswer.REFUSED
            ? "its hook fails, which blocks every tool: " + said.replace('\n', ' ')
            : "its hook did not block a write to the policy; connect again");
  }

  private static String event(ClientFiles files, Path config) {
    ObjectNode event =
        JsonTrees.object()
            .put("hook_event_name", files.client().beforeTool())
            .put("session_id", "connect-check")
            .put("cwd", files.project().toString());
    ObjectNode input = event.putObject("tool_input");
    if (files.client() == HookClient.CODEX) {
      event.put("tool_name", "apply_patch");
      input.put("command", "*** Begin Patch\n*** Delete File: " + config + "\n*** End Patch\n");
    } else {
      event.put("tool_name", files.client() == HookClient.GEMINI ? "write_file" : "Write");
      input.put("file_path", config.toString()).put("content", "");
    }
    return event.toString();
  }
}
