package dev.capstile.gateway.sandbox;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** The environment variables that make ordinary tools work in a sandbox. */
final class SandboxVariables {
  static final int PROXY_PORT = 31280;

  /** They name sockets that are out of reach, or a proxy, perhaps with its password. */
  private static final Pattern OUT_OF_REACH =
      Pattern.compile(
          "SSH_AUTH_SOCK|SSH_AGENT_PID|GPG_AGENT_INFO|DBUS_SESSION_BUS_ADDRESS|XDG_RUNTIME_DIR"
              + "|DISPLAY|WAYLAND_DISPLAY|TMP|TEMP|(?i:(npm_config_|yarn_|pip_)?(\\w+_|no)?proxy)");

  /** Java reads none of the usual variables, and Maven must be told to read Java's. */
  private static final String FOR_JAVA =
      ("-Dhttp.proxyHost=127.0.0.1 -Dhttp.proxyPort=%d -Dhttps.proxyHost=127.0.0.1"
              + " -Dhttps.proxyPort=%<d -Daether.connector.http.useSystemProperties=true"
              + " -Daether.transport.apache.useSystemProperties=true")
          .formatted(PROXY_PORT);

  private SandboxVariables() {}

  static Map<String, String> of(Map<String, String> outside) {
    Map<String, String> env = new HashMap<>(outside);
    env.keySet().removeIf(OUT_OF_REACH.asMatchPredicate());
    String proxy = "http://127.0.0.1:" + PROXY_PORT;
    Map.of("HTTP_PROXY", proxy, "HTTPS_PROXY", proxy, "NO_PROXY", "localhost,127.0.0.1,::1")
        .forEach(
            (name, value) -> {
              env.put(name, value);
              env.put(name.toLowerCase(Locale.ROOT), value);
            });
    env.put("NODE_USE_ENV_PROXY", "1");
    env.put("TMPDIR", "/tmp");
    for (String name : List.of("MAVEN_OPTS", "GRADLE_OPTS")) {
      env.merge(name, FOR_JAVA, (theirs, ours) -> theirs + " " + ours);
    }
    return env;
  }
}
