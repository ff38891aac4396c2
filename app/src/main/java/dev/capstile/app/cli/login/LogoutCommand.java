package dev.capstile.app.cli.login;

import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.LocalUser;
import dev.capstile.app.cli.common.Subcommand;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.app.wiring.Installation;
import dev.capstile.gateway.upstream.mcp.UrlAddress;
import dev.capstile.gateway.upstream.oauth.ServerSignIn;
import dev.capstile.gateway.upstream.oauth.SignIns;
import dev.capstile.gateway.upstream.setting.HeldCredentials;
import dev.capstile.internal.store.Store;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code capstile logout}. */
@Command(
    name = "logout",
    description = "Forget the sign-in to a server, and ask its issuer to revoke it.")
public final class LogoutCommand extends Subcommand {
  @Mixin AccountOptions account = new AccountOptions();

  @Override
  public Integer call() {
    Installation installation = config.load();
    UrlAddress address = account.address(installation);
    try (Store store = installation.openStore();
        SignIns signIns = installation.signIns(store)) {
      ServerSignIn server = address.signIn(signIns, new HeldCredentials()).orElseThrow();
      ServerSignIn.Logout result = server.logout(LocalUser.admin(), account.actor);
      if (result == ServerSignIn.Logout.NOT_SIGNED_IN
          && server.settings().perActor()
          && account.actor == null) {
        throw new UsageError(
            "server "
                + account.server
                + " has per_actor; say whose sign-in to forget with --actor");
      }
      terminal.println(
          switch (result) {
            case NOT_SIGNED_IN -> "There was no sign-in to " + account.describe() + ".";
            case REVOKED -> "Signed out of " + account.describe() + ".";
            case FORGOTTEN ->
                "Signed out of "
                    + account.describe()
                    + ". Its issuer did not revoke the tokens; you can do that in your account there.";
          });
    }
    return ExitCode.OK;
  }
}
