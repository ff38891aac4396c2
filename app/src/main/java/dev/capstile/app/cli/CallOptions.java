package dev.capstile.app.cli;

import dev.capstile.app.cli.common.IdentityOptions;
import dev.capstile.app.cli.common.Terminal;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.app.cli.hook.ClientOptions;
import dev.capstile.app.wiring.Installation;
import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.pipeline.Request;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** One call as {@code call} and {@code explain} both take it. */
final class CallOptions {
  @Mixin IdentityOptions identity = new IdentityOptions();

  @Parameters(
      index = "0",
      paramLabel = "TOOL",
      description = "The tool's name as agents see it, such as fs__read_text_file.")
  String tool = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "JSON",
      description = "The arguments as a JSON object, or - to read standard input (default: {}).")
  String arguments = "{}";

  @Option(
      names = "--key",
      paramLabel = "KEY",
      description = "The idempotency key: a write that repeats it is replayed, not run.")
  @Nullable String key;

  @Option(names = "--dry-run", description = "Say what would happen, and change nothing.")
  boolean dryRun;

  @Option(
      names = "--document",
      paramLabel = "ID",
      description = "The document that the call concerns.")
  @Nullable String document;

  @Option(
      names = "--session",
      paramLabel = "ID",
      description = "The conversation that the call is part of.")
  @Nullable String session;

  @Option(
      names = "--run",
      paramLabel = "ID",
      description = "The job or turn that the call is part of.")
  @Nullable String run;

  @Option(
      names = "--tool-call",
      paramLabel = "ID",
      description = "The caller's own id for the call.")
  @Nullable String toolCall;

  @Option(names = "--trace", paramLabel = "ID", description = "The trace that the call is part of.")
  @Nullable String trace;

  @Option(
      names = "--project",
      paramLabel = "FOLDER",
      description = "What {call.cwd} stands for (default: the configuration's folder).")
  @Nullable Path project;

  /** The gate tells an agent no other tool's name, so this tells the person where to look. */
  static void adviseIfUnknownTool(@Nullable Outcome outcome, Terminal terminal) {
    if (outcome instanceof Outcome.Blocked blocked && blocked.reason() == Reason.UNKNOWN_TOOL) {
      terminal.note("'capstile tools' lists the names, which have the form SERVER__TOOL.");
    }
  }

  /** The real path of the project. */
  Path project(Installation installation) {
    return ClientOptions.real(project == null ? installation.file().folder() : project);
  }

  /** The call as it enters the gate. Identity flags bind their fields; the others are claims. */
  Request request(Installation installation, InputStream in) throws IOException {
    Identity caller = identity.identity(installation.agentIds()).withCwd(project(installation));
    Call call =
        Call.of(tool, JsonArguments.read(arguments, in))
            .with(Field.IDEMPOTENCY_KEY, UsageError.ifBlank("--key", key))
            .with(Field.DOCUMENT_ID, UsageError.ifBlank("--document", document))
            .with(Field.SESSION_ID, UsageError.ifBlank("--session", session))
            .with(Field.RUN_ID, UsageError.ifBlank("--run", run))
            .with(Field.TOOL_CALL_ID, UsageError.ifBlank("--tool-call", toolCall))
            .with(Field.TRACE_ID, UsageError.ifBlank("--trace", trace))
            .withDryRun(dryRun);
    return Request.of(Door.CLI, caller, call);
  }
}
