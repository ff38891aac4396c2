package dev.capstile.gateway.upstream.profile;

import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.source.InvalidConfiguration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The servers that have a shipped profile, known by their package, image or URL. */
public enum KnownServer {
  FILESYSTEM("(mcp-)?server-filesystem", "fs.read on file:FOLDER/**", "fs.write on file:FOLDER/**"),
  GIT(
      "mcp[-_]server[-_]git",
      "git.list on file:FOLDER",
      "git.read on file:FOLDER",
      "git.write on file:FOLDER"),
  GITHUB("github-mcp-server|api\\.githubcopilot\\.com/mcp", "github.read on repo:OWNER/NAME/**"),
  MEMORY("(mcp-)?server-memory|mcp/memory", "memory.read", "memory.write"),
  PLAYWRIGHT(
      "@playwright/mcp|mcp-server-playwright|playwright-mcp",
      "browser.read",
      "browser.act",
      "web.open on url:https://HOST/**",
      "web.follow"),
  FETCH("mcp[-_]server[-_]fetch|mcp/fetch", "web.open on url:https://HOST/**", "web.follow");

  private final Pattern word;

  @SuppressWarnings("ImmutableEnumChecker") // Made by List.of.
  private final List<String> suggestions;

  KnownServer(String name, String... suggestions) {
    // Another scope's package of the same name is another server, with other tools.
    this.word =
        Pattern.compile(
            "(?!@(?!modelcontextprotocol/|playwright/))(.*/)?(" + name + ")([@:=/].*)?");
    this.suggestions = List.of(suggestions);
  }

  /** The server that an entry of the configuration starts or connects to. */
  static Optional<KnownServer> of(YamlNode server) {
    List<String> words = new ArrayList<>();
    for (String key : List.of("command", "url", "args")) {
      for (YamlNode word : server.list(key)) {
        try {
          words.add(word.text());
        } catch (InvalidConfiguration expected) {
          // Policy tests run with variables unset.
        }
      }
    }
    return words.isEmpty() ? Optional.empty() : in(words);
  }

  /** The server that a command line or a URL names. */
  public static Optional<KnownServer> in(List<String> words) {
    // In a container a path names another file than the one that the gate would check.
    boolean contained = words.getFirst().matches("(.*/)?(docker|podman|ssh)");
    return words.stream()
        .flatMap(word -> Stream.of(values()).filter(known -> known.word.matcher(word).matches()))
        .findFirst()
        .filter(known -> !contained || !List.of(FILESYSTEM, GIT, PLAYWRIGHT).contains(known));
  }

  public String profile() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Rules to start from, for a server that was given these folders. */
  public List<String> suggestions(List<String> folders) {
    return (folders.isEmpty() ? List.of(".") : folders)
        .stream()
            .flatMap(folder -> suggestions.stream().map(rule -> rule.replace("FOLDER", folder)))
            .distinct()
            .toList();
  }
}
