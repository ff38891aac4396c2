package dev.capstile.app.cli.audit;

import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.JsonOption;
import dev.capstile.app.cli.common.Terminal;
import dev.capstile.internal.store.ArchiveResult;
import dev.capstile.internal.store.Verification;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints the result of an export or a prune. */
record TransferView(Terminal terminal, JsonOption json, Path archive) {
  private record TransferJson(
      boolean ok, long entries, @Nullable String archive, List<String> heldBy) {}

  /**
   * Returns the exit code.
   *
   * @param some what to say, given the number of entries and the archive
   * @param none what to say if there were no entries
   */
  int show(ArchiveResult result, String some, String none) {
    return switch (result) {
      case Verification.Tampered tampered -> VerifyCommand.report(terminal, json, tampered);
      case ArchiveResult.Done(long entries, List<String> heldBy) -> {
        if (json.enabled()) {
          terminal.printJson(
              new TransferJson(
                  true, entries, Files.exists(archive) ? archive.toString() : null, heldBy));
        } else {
          terminal.println(entries == 0 ? none : some.formatted(entries, archive));
          heldBy.forEach(
              call ->
                  terminal.note(
                      "Stopped at the call %s, which is still needed. If it is unknown, settle it with `capstile resolve`."
                          .formatted(call)));
        }
        yield ExitCode.OK;
      }
    };
  }
}
