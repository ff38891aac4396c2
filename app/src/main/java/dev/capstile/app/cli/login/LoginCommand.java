package dev.capstile.app.cli.login;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.LocalUser;
import dev.capstile.app.cli.common.Subcommand;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.app.wiring.Installation;
import dev.capstile.gateway.upstream.mcp.UrlAddress;
import dev.capstile.gateway.upstream.oauth.LocalLogin;
import dev.capstile.gateway.upstream.oauth.OAuthSettings;
import dev.capstile.gateway.upstream.oauth.ServerSignIn;
import dev.capstile.gateway.upstream.oauth.SignInException;
import dev.capstile.gateway.upstream.oauth.SignIns;
import dev.capstile.gateway.upstream.setting.HeldCredentials;
import dev.capstile.internal.store.Store;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code capstile login}. */
@Command(name = "login", description = "Sign in to a server that asks for it (OAuth).")
public final class LoginCommand extends Subcommand {
  @Mixin AccountOptions account = new AccountOptions();

  @Option(names = "--no-browser", description = "Only print the address to open.")
  boolean noBrowser;

  @Override
  public Integer call() throws InterruptedException {
    Installation installation = config.load();
    UrlAddress address = account.address(installation);
    OAuthSettings settings = address.oauth().orElseThrow();
    if (settings.perActor() != (account.actor != null)) {
      throw new UsageError(
          settings.perActor()
              ? "server "
                  + account.server
                  + " has per_actor; say whose sign-in this is with --actor"
              : "all actors share the sign-in to "
                  + account.server
                  + "; leave out --actor, or set per_actor under its 'oauth'");
    }
    try (Store store = installation.openStore();
        SignIns signIns = installation.signIns(store)) {
      ServerSignIn server = address.signIn(signIns, new HeldCredentials()).orElseThrow();
      if (settings.clientCredentials()) {
        server.loginAsClient(LocalUser.admin());
      } else {
        inBrowser(server);
      }
    } catch (SignInException e) {
      terminal.error("cannot sign in to " + account.server + ": " + e.getMessage());
      return ExitCode.ERROR;
    }
    terminal.println("Signed in to " + account.describe() + ".");
    return ExitCode.OK;
  }

  private void inBrowser(ServerSignIn server) throws SignInException, InterruptedException {
    try (LocalLogin login = server.login(LocalUser.admin(), account.actor)) {
      String address = login.address().toASCIIString();
      terminal.note("To sign in to " + account.describe() + ", open this address:");
      terminal.note(address);
      terminal.note(
          "If the browser is on another machine, paste here the address that it fails to load at the end.");
      if (!noBrowser) {
        openBrowser(address);
      }
      Thread.ofPlatform().daemon().start(() -> readPasted(login));
      login.finish();
    }
  }

  private void readPasted(LocalLogin login) {
    try {
      var lines = new BufferedReader(new InputStreamReader(terminal.in(), UTF_8));
      for (String line; (line = lines.readLine()) != null && !login.offer(line); ) {
        terminal.note("That is not the address at which this sign-in ends.");
      }
    } catch (IOException _) {
      // The browser can still come back by itself.
    }
  }

  /** The address is an http or https URL, and is one argument that no shell reads. */
  private static void openBrowser(String address) {
    String usual = System.getProperty("os.name").startsWith("Mac") ? "open" : "xdg-open";
    try {
      new ProcessBuilder(System.getenv().getOrDefault("BROWSER", usual), address)
          .redirectOutput(ProcessBuilder.Redirect.DISCARD)
          .redirectError(ProcessBuilder.Redirect.DISCARD)
          .start();
    } catch (IOException _) {
      // The address has been printed.
    }
  }
}
