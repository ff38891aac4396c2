package dev.capstile.gateway.upstream.profile;

import dev.capstile.call.Call;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.mapping.ResolvedNeeds;
import dev.capstile.internal.rules.BoundFields;
import dev.capstile.internal.rules.CallFacts;
import dev.capstile.internal.rules.Decision;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.scope.file.OwnFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;

/** Judges calls by a real configuration with one server and one agent. No server runs. */
record ProfileFixture(ServerMappings server, Policy policy, OwnFiles own) {

  /** A configuration in {@code folder}, whose agent's entry is {@code rules}. */
  static ProfileFixture of(Path folder, String profile, String rules) throws IOException {
    String yaml = "version: 1\nservers: {s: {profile: " + profile + "}}\nagents:\n  a:\n";
    Path file = folder.resolve("capstile.yaml");
    Files.writeString(file, yaml + rules.indent(4));
    var config = ConfigurationFile.load(file, name -> null);
    YamlNode server = config.root().require("servers").require("s");
    return new ProfileFixture(
        ServerMappings.read("s", server, config.folder()),
        Policy.compile(config.policy()),
        OwnFiles.of(config.ownFiles()));
  }

  /** Arguments from JSON with single quotes. */
  static Map<String, Object> args(String json) {
    return Json.asObject(Json.parse(json.replace('\'', '"')));
  }

  ResolvedNeeds demand(String tool, Map<String, Object> args) throws Refusal {
    return server.forTool(tool, Map.of()).resolve(Call.of(tool, args), Map.of(), own);
  }

  String answer(String tool, String json) {
    return answer(tool, args(json));
  }

  /** The reason's code for a block, and the verdict's for anything else. */
  String answer(String tool, Map<String, Object> args) {
    try {
      ResolvedNeeds demand = demand(tool, args);
      CallFacts facts = CallFacts.of(Call.of(tool, demand.args()), BoundFields.NONE, Instant.now());
      Decision decision = policy.decide("a", demand.needs(), facts);
      return decision.reason() == null ? decision.verdict().code() : decision.reason().code();
    } catch (Refusal refusal) {
      return refusal.toOutcome("call").reason().code();
    }
  }
}
