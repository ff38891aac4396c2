package dev.capstile.service.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.internal.text.Utf8;
import java.util.Base64;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The proxy that the environment names, read as curl reads it. No name server is asked. */
public final class MachineProxy {
  private static final Pattern PROXY =
      Pattern.compile("(?:(?<scheme>\\w+)://)?(?:(?<user>.*)@)?(?<address>[^/@]+)/?");

  /** Where curl looks for an http proxy whose URL has no port. */
  private static final int USUAL_PORT = 1080;

  /**
   * A proxy to go through.
   *
   * @param authorization the value of {@code Proxy-Authorization}; null if its URL names no user
   */
  public record Hop(HttpUrl url, @Nullable String authorization) {
    @Override
    public String toString() {
      return url.toString();
    }
  }

  private record Variable(String name, String value) {}

  private final @Nullable Variable forHttps;
  private final @Nullable Variable forHttp;
  private final ProxyExceptions exceptions;

  /** Takes the variables by name, as from {@code System::getenv}. */
  public MachineProxy(Function<String, @Nullable String> environment) {
    forHttps = first(environment, "https_proxy", "all_proxy");
    forHttp = first(environment, "http_proxy", "all_proxy");
    Variable direct = first(environment, "no_proxy");
    exceptions = new ProxyExceptions(direct == null ? "" : direct.value());
  }

  /**
   * The proxy for a URL; empty to connect directly.
   *
   * @throws RequestFailure if the variable names no usable proxy, which is no reason to go round it
   */
  public Optional<Hop> hopTo(HttpUrl target) throws RequestFailure {
    Variable variable = target.secure() ? forHttps : forHttp;
    if (variable == null || exceptions.cover(target)) {
      return Optional.empty();
    }
    Optional<Hop> hop = parse(variable.value());
    if (target.isLoopback() && !hop.map(proxy -> proxy.url().isLoopback()).orElse(false)) {
      return Optional.empty(); // On another machine, localhost would be that machine.
    }
    if (hop.isEmpty()) {
      throw RequestFailure.unsent(
          variable.name() + " must name an HTTP proxy, like http://user:password@proxy:3128");
    }
    return hop;
  }

  private static Optional<Hop> parse(String text) {
    Matcher parts = PROXY.matcher(text);
    if (!parts.matches()) {
      return Optional.empty();
    }
    String scheme = parts.group("scheme") == null ? "http" : parts.group("scheme");
    String address = parts.group("address");
    boolean needsPort = scheme.equalsIgnoreCase("http") && !address.matches(".*:\\d+");
    String user = parts.group("user");
    return HttpUrl.parse(scheme + "://" + address + (needsPort ? ":" + USUAL_PORT : ""))
        .map(url -> new Hop(url, user == null ? null : basic(user)));
  }

  private static String basic(String user) {
    String pair = Utf8.percentDecodeLeniently(user) + (user.contains(":") ? "" : ":");
    return "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8));
  }

  /** The first that is set. Lower case wins over upper case. */
  private static @Nullable Variable first(
      Function<String, @Nullable String> environment, String... names) {
    for (String lower : names) {
      for (String name : new String[] {lower, lower.toUpperCase(Locale.ROOT)}) {
        String value = environment.apply(name);
        if (value != null && !value.isBlank()) {
          return new Variable(name, value.strip());
        }
      }
    }
    return null;
  }
}
