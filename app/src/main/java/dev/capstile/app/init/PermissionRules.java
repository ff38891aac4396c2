package dev.capstile.app.init;

import static java.util.Objects.requireNonNull;

import dev.capstile.app.client.ClientFiles;
import dev.capstile.internal.rules.AgentSpec;
import dev.capstile.internal.rules.KnownTools;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.PolicySpec;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.source.InvalidConfiguration;
import dev.capstile.internal.source.Origin;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A client's own permission rules as the gate's. One that has no equal here gets a note. */
final class PermissionRules {
  private final ClientFiles files;
  private final Path config;
  private final Map<String, ImportedServer> servers;
  private final Map<Verdict, Set<String>> rules = new HashMap<>();
  private final List<String> notes = new ArrayList<>();

  private PermissionRules(ClientFiles files, Path config, Map<String, ImportedServer> servers) {
    this.files = files;
    this.config = config;
    this.servers = servers;
  }

  /** Reads the project's rules and the user's. {@code servers} go by their names in the client. */
  static PermissionRules of(ClientFiles files, Path config, Map<String, ImportedServer> servers) {
    var rules = new PermissionRules(files, config, servers);
    switch (files.client()) {
      case CLAUDE_CODE -> new ClaudeRules(rules, files).read();
      case CODEX -> new CodexRules(rules, files).read();
      case GEMINI -> new GeminiRules(rules, files).read();
    }
    return rules;
  }

  List<String> of(Verdict verdict) {
    return List.copyOf(rules.getOrDefault(verdict, Set.of()));
  }

  /** Where the configuration's relative paths start. */
  Path folder() {
    return requireNonNull(config.getParent());
  }

  List<String> notes() {
    return notes;
  }

  /**
   * Adds what one of the client's rules comes to, or notes that it was left out.
   *
   * @param written the rule as the client has it
   * @param caps empty if nothing here says the same
   */
  void add(Verdict verdict, String written, List<String> caps) {
    // People paste whole commands into their rules, tokens and all.
    boolean secret =
        verdict == Verdict.ALLOW
            && Stream.of(written.split("[\\s(){}\"]+|:\\*")).anyMatch(SecretDetector::inText);
    if (caps.isEmpty() || secret || !caps.stream().allMatch(cap -> loads(verdict, cap))) {
      notes.add(
          "the client's %s rule %s was not taken in, and holds in the client only"
              .formatted(verdict.code(), secret ? "that may hold a secret" : written));
    } else {
      rules.computeIfAbsent(verdict, _ -> new LinkedHashSet<>()).addAll(caps);
    }
  }

  /** A command of exactly these words, or of these and any more. */
  static List<String> command(Verdict verdict, List<String> words, boolean more) {
    if (words.isEmpty() || !words.stream().allMatch(word -> word.matches("[\\w.*/@:=+%-]+"))) {
      return List.of();
    }
    boolean open = more && verdict == Verdict.ALLOW;
    String cap = "shell.run on command:" + String.join(" ", words) + (open ? " **" : "");
    return List.of(cap);
  }

  /**
   * A rule on every use of a capability. Empty for an allow, which would make the policy's narrower
   * allows pointless.
   */
  static List<String> all(Verdict verdict, String name) {
    return verdict == Verdict.ALLOW ? List.of() : List.of(name + " on *");
  }

  /** A tool that the client's profile does not map. */
  List<String> ownTool(String name) {
    return name.matches("[\\w-]+")
        ? List.of("tool." + files.client().code() + "." + name)
        : List.of();
  }

  /** A server's tool, or all of them with {@code *}. A server with a profile has no such rule. */
  List<String> serverTool(String server, String tool) {
    ImportedServer known = servers.get(server);
    return known == null || known.keys().containsKey("profile") || !tool.matches("[\\w-]+|\\*")
        ? List.of()
        : List.of("tool." + known.name() + "." + tool);
  }

  /** The files with this ending in a folder, in order; none if there is no such folder. */
  static List<Path> filesIn(Path folder, String ending) {
    try (Stream<Path> all = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
      return all.filter(file -> file.toString().endsWith(ending)).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean loads(Verdict verdict, String cap) {
    var rule = RuleSpec.of(verdict, cap, Origin.CODE);
    var agent = new AgentSpec("agent", List.of(), List.of(rule), false, Origin.CODE);
    try {
      KnownTools.ofConfiguration(List.of())
          .check(
              Policy.compile(
                  new PolicySpec(null, folder(), List.of(), Map.of(), List.of(agent), List.of())));
      return true;
    } catch (InvalidConfiguration e) {
      return false;
    }
  }
}
