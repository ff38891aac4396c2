package dev.capstile.app.cli.login;

import dev.capstile.app.cli.common.UsageError;
import dev.capstile.app.wiring.Installation;
import dev.capstile.gateway.upstream.mcp.UrlAddress;
import dev.capstile.gateway.upstream.setting.SecretSettings;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.text.NameList;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The words that say whose sign-in to which server is meant. */
final class AccountOptions {
  @Parameters(paramLabel = "SERVER", description = "A server that has a url.")
  String server = "";

  @Option(
      names = "--actor",
      paramLabel = "ID",
      description = "Whose sign-in, if the server has per_actor.")
  @Nullable String actor;

  /** Reads this server's entry alone, so the other servers' secrets need not be set. */
  UrlAddress address(Installation installation) {
    UsageError.ifBlank("--actor", actor);
    Map<String, YamlNode> servers = installation.file().root().entries("servers");
    YamlNode entry = servers.get(server);
    if (entry == null) {
      String known =
          servers.isEmpty() ? "none" : NameList.nearest(server, new TreeSet<>(servers.keySet()));
      throw new UsageError("unknown server '" + server + "'; the configuration has " + known);
    }
    if (entry.find("url").isEmpty()) {
      throw new UsageError("server " + server + " has no 'url', so there is nothing to sign in to");
    }
    var address =
        new UrlAddress(server, entry, new SecretSettings(entry, installation.file().folder()));
    if (address.oauth().isEmpty()) {
      throw new UsageError(
          "server " + server + " has an Authorization header; remove it to sign in");
    }
    return address;
  }

  /** Such as "linear" or "linear for alice". */
  String describe() {
    return server + (actor == null ? "" : " for " + actor);
  }
}
