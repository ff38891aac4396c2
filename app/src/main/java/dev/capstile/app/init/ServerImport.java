package dev.capstile.app.init;

import dev.capstile.gateway.upstream.profile.KnownServer;
import dev.capstile.gateway.upstream.setting.Timeouts;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns one entry of a client's file into a server of the configuration. */
final class ServerImport {
  private final ClientFile file;
  private final ServerEntry entry;
  private final ValueConverter values;
  private final Map<String, Object> keys = new LinkedHashMap<>();
  private final List<String> notes = new ArrayList<>();

  private ServerImport(ClientFile file, String name, ServerEntry entry) {
    this.file = file;
    this.entry = entry;
    this.values = new ValueConverter(file, name);
  }

  /**
   * Reads the entry.
   *
   * @throws ServerSkipped if the gate cannot do for this server what the client does
   */
  static ImportedServer of(
      ClientFile file, String name, ServerEntry entry, boolean disabled, Path configFolder) {
    var server = new ServerImport(file, name, entry);
    if (disabled) {
      server.keys.put("enabled", "false");
    }
    List<String> suggestions = server.reach(name, configFolder).orElse(allOf(name));
    server.filters();
    server.timeout();
    server.leftOut();
    return new ImportedServer(
        name, server.keys, server.values, disabled ? List.of() : suggestions, server.notes);
  }

  /** Sets how the server is reached and its profile, and gives that profile's suggestions. */
  private Optional<List<String>> reach(String name, Path configFolder) {
    var _ = entry.text("type", "transport"); // Not left out: the gate finds the transport itself.
    if (!entry.hasAny("command")
        || (entry.text("command").orElse("").isBlank() && entry.hasAny("url"))) {
      var remote = new RemoteServer(entry, values);
      keys.putAll(remote.keys());
      if (remote.signsIn()) {
        notes.add("needs a sign-in; run `capstile login " + name + "`");
      } else if (remote.mayNeedSignIn()) {
        notes.add("has no credentials; if it needs a sign-in, run `capstile login " + name + "`");
      }
      return profile(List.of(remote.url()), List.of());
    }
    var local = new LocalServer(file, entry, values);
    keys.putAll(local.keys(configFolder));
    // With no folder after its name, the filesystem server works in the client's roots.
    if (KnownServer.in(List.of(local.words().getLast())).orElse(null) == KnownServer.FILESYSTEM) {
      keys.put("roots", List.of(LocalServer.spelt(file.workspace(), configFolder)));
    }
    List<String> folders = local.folders(configFolder);
    if (KnownServer.in(local.words()).orElse(null) == KnownServer.GIT
        && (folders.isEmpty()
            || folders.stream().anyMatch(it -> it.equals(".") || configFolder.startsWith(it)))) {
      notes.add(
          "cannot check out or show history in a repository that holds Capstile's files; for that, run init with -c and a file outside it");
    }
    return profile(local.words(), folders);
  }

  /** The rules that open all of a server with no profile, but for sampling. */
  private static List<String> allOf(String name) {
    return List.of(
        "tool." + name + ".*",
        "mcp.resource on resource:" + name + "/**",
        "mcp.prompt on prompt:" + name + "/*");
  }

  private Optional<List<String>> profile(List<String> words, List<String> folders) {
    Optional<KnownServer> known = KnownServer.in(words);
    known.ifPresent(server -> keys.put("profile", server.profile()));
    return known.map(server -> server.suggestions(folders));
  }

  private void filters() {
    entry.list("includeTools", "enabled_tools").ifPresent(tools -> keys.put("only_tools", tools));
    entry
        .list("excludeTools", "disabled_tools", "disabledTools")
        .filter(tools -> !tools.isEmpty())
        .ifPresent(tools -> keys.put("except_tools", tools));
  }

  /** One timeout covers both the start and a call, so it is the longest that the client had. */
  private void timeout() {
    Stream.of(
            seconds("timeout", file.client() == ClientKind.ZED ? 0 : 3),
            seconds("startup_timeout_ms", 3),
            seconds("startup_timeout_sec", 0),
            seconds("tool_timeout_sec", 0))
        .flatMap(Optional::stream)
        .max(Comparator.naturalOrder())
        .filter(seconds -> seconds.compareTo(BigDecimal.valueOf(Timeouts.DEFAULT.toSeconds())) > 0)
        .ifPresent(
            seconds -> {
              keys.put("timeout", seconds + "s");
              notes.add("may take " + seconds + " seconds; give the new entry as long a timeout");
            });
  }

  private Optional<BigDecimal> seconds(String key, int decimals) {
    return entry
        .text(key)
        .filter(text -> text.matches("\\d{1,9}(\\.\\d+)?"))
        .map(text -> new BigDecimal(text).movePointLeft(decimals).setScale(0, RoundingMode.UP));
  }

  private void leftOut() {
    if (file.client() == ClientKind.OPENCODE
        && Stream.of("tools", "permission").anyMatch(key -> file.root().path(key).isObject())) {
      notes.add("is no longer bound by opencode's tools and permission; write those as rules");
    }
    if (entry.hasAny("trust", "alwaysAllow", "autoApprove")) {
      notes.add("was trusted in the client; here, only a rule allows a call");
    }
    if (!entry.unread().isEmpty()) {
      notes.add("has keys that were left out: " + String.join(", ", entry.unread()));
    }
  }
}
