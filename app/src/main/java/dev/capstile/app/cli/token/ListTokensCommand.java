package dev.capstile.app.cli.token;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.app.cli.common.DataCommand;
import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.TextTable;
import dev.capstile.internal.store.AuditTime;
import dev.capstile.internal.store.Token;
import dev.capstile.internal.store.Validity;
import dev.capstile.ledger.internal.store.Readers;
import java.time.Instant;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code capstile token list}. */
@Command(
    name = "list",
    description = "List the live tokens, oldest first and each run under its parent.")
final class ListTokensCommand extends DataCommand {
  @Option(names = "--all", description = "Also those that have expired or were revoked.")
  boolean all;

  @Override
  public Integer call() {
    Instant now = Instant.now();
    List<TokenTree.IndentedToken> rows =
        TokenTree.of(
            stored().stream().filter(token -> all || token.stateAt(now) == Validity.LIVE).toList());
    if (json.enabled()) {
      rows.forEach(row -> terminal.printJson(TokenJson.of(row.token(), now)));
    } else if (rows.isEmpty()) {
      terminal.note(all ? "No tokens found." : "No live tokens found; --all lists ended ones.");
    } else {
      terminal.print(table(rows, now));
    }
    return ExitCode.OK;
  }

  private List<Token> stored() {
    Readers ledger = config.load().ledger();
    return ledger.exists() ? ledger.tokens().all() : List.of();
  }

  private static TextTable table(List<TokenTree.IndentedToken> rows, Instant now) {
    var table =
        new TextTable(
            "ID",
            "STATE",
            "AGENT",
            "ACTOR",
            "WORKSPACE",
            "RUN",
            "TASK",
            "EXPIRES",
            "MADE BY",
            "NOTE");
    for (TokenTree.IndentedToken row : rows) {
      Token token = row.token();
      table.row(
          "  ".repeat(row.depth()) + token.id(),
          token.stateAt(now).code() + (token.trusted() ? ", trusted" : ""),
          token.agentId(),
          requireNonNullElse(token.actorId(), "-"),
          requireNonNullElse(token.workspaceId(), "-"),
          token.run() == null ? "-" : token.run().id(),
          requireNonNullElse(TokenJson.task(token), "-"),
          AuditTime.format(token.expiresAt()),
          token.created().by(),
          requireNonNullElse(token.note(), ""));
    }
    return table;
  }
}
