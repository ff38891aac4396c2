package dev.capstile.gateway.door.http;

import dev.capstile.gateway.door.http.oidc.ConsoleSignInSettings;
import dev.capstile.gateway.door.http.oidc.OidcSettings;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.json.Json;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@code serve:} section.
 *
 * @param tls null for plain HTTP
 * @param maxInFlight how many calls may run at once
 * @param maxBody the largest body of a request, in bytes
 * @param drain how long the calls in flight get to finish at shutdown
 * @param oidc null if only the ledger's tokens log in
 * @param signIn null if operators sign in only with keys
 */
public record ServeSettings(
    ListenAddress listen,
    @Nullable TlsFiles tls,
    int maxInFlight,
    int maxBody,
    Duration drain,
    AllowedOrigins site,
    @Nullable OidcSettings oidc,
    @Nullable ConsoleSignInSettings signIn) {

  /**
   * A thousand agents can wait on slow tools at once; a body has room for a large source file or a
   * picture; and draining ends before the 30 s after which Kubernetes kills a process.
   */
  public static final ServeSettings DEFAULT =
      new ServeSettings(
          ListenAddress.DEFAULT,
          null,
          1024,
          8 << 20,
          Duration.ofSeconds(25),
          AllowedOrigins.LOCAL,
          null,
          null);

  /** Each call has a connection, and few systems give a process more files than this. */
  private static final int MOST_IN_FLIGHT = 1_000_000;

  /** Reads the section. The certificate and its key are not opened until the door is. */
  public static ServeSettings read(YamlNode section) {
    section.allowOnly(
        "listen",
        "tls",
        "max_in_flight",
        "max_body",
        "drain",
        "url",
        "hosts",
        "origins",
        "oidc",
        "sign_in");
    AllowedOrigins site = AllowedOrigins.read(section);
    List<String> ownNames = site.url() == null ? List.of() : ProtectedResource.names(site.url());
    OidcSettings oidc =
        section.find("oidc").map(node -> OidcSettings.read(node, ownNames)).orElse(null);
    return new ServeSettings(
        section.find("listen").map(ServeSettings::listen).orElse(DEFAULT.listen),
        section.find("tls").map(TlsFiles::read).orElse(null),
        section.find("max_in_flight").map(ServeSettings::maxInFlight).orElse(DEFAULT.maxInFlight),
        section.find("max_body").map(ServeSettings::maxBody).orElse(DEFAULT.maxBody),
        section.find("drain").map(YamlNode::duration).orElse(DEFAULT.drain),
        site,
        oidc,
        section.find("sign_in").map(node -> ConsoleSignInSettings.read(node, oidc)).orElse(null));
  }

  /** These settings at another address. */
  public ServeSettings at(ListenAddress address) {
    return new ServeSettings(address, tls, maxInFlight, maxBody, drain, site, oidc, signIn);
  }

  /** What no agent may reach. */
  public List<Path> ownFiles() {
    return tls == null ? List.of() : List.of(tls.certificate(), tls.key());
  }

  private static ListenAddress listen(YamlNode node) {
    String text = node.text();
    try {
      return ListenAddress.parse(text);
    } catch (IllegalArgumentException e) {
      throw node.origin().error("'listen' " + e.getMessage());
    }
  }

  private static int maxInFlight(YamlNode node) {
    int calls = node.integer();
    if (calls < 1 || calls > MOST_IN_FLIGHT) {
      throw node.origin().error("'max_in_flight' must be from 1 to " + MOST_IN_FLIGHT);
    }
    return calls;
  }

  private static int maxBody(YamlNode node) {
    long bytes = node.size();
    if (bytes < 1 || bytes > Json.MAX_BYTES) {
      throw node.origin().error("'max_body' must be from 1B to " + (Json.MAX_BYTES >> 20) + "MiB");
    }
    return (int) bytes;
  }
}
