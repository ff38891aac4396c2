package dev.capstile.gateway.sandbox;

import dev.capstile.internal.call.CallerRules;
import dev.capstile.internal.rules.CallerRule;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.scope.Glob;
import dev.capstile.internal.scope.Resource;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The servers on the machine's loopback that rules name, such as a local model. Many clients never
 * use a proxy for such an address, so each gets the same port inside.
 */
final class LocalServers {
  private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d+){3}|\\[::1]");

  private LocalServers() {}

  static void forward(CallerRules rules, SandboxSockets sockets, SandboxNetwork network)
      throws IOException {
    Set<String> origins = new LinkedHashSet<>();
    for (CallerRule rule : rules.agent()) {
      List<String> parts =
          rule.scope().segments().stream().limit(Resource.URL_ORIGIN).map(Glob::toString).toList();
      if (rule.spec().verdict() != Verdict.DENY
          && rule.covers("net.connect", Resource.URL)
          && parts.size() == Resource.URL_ORIGIN
          && LOOPBACK.matcher(parts.get(1)).matches()
          && parts.get(2).matches("\\d+")) {
        String scheme = parts.getFirst().equals("https") ? "https" : "http";
        String origin = scheme + "://" + parts.get(1) + ":" + parts.get(2);
        if (origins.add(origin)) {
          String name = "local-" + origins.size();
          sockets.listen(name, client -> network.forward(client, origin));
          for (String address : addresses(parts.get(1))) {
            sockets.forward(address, Integer.parseInt(parts.get(2)), name);
          }
        }
      }
    }
  }

  private static List<String> addresses(String host) {
    return host.equals("localhost") ? List.of("127.0.0.1", "::1") : List.of(host);
  }
}
