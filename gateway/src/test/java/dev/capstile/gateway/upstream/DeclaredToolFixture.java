package dev.capstile.gateway.upstream;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.internal.call.Cancellation;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.call.Traceparent;
import dev.capstile.internal.config.Yaml;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.mapping.ResolvedNeeds;
import dev.capstile.internal.scope.file.OwnFiles;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolInvocation;
import dev.capstile.internal.tool.ToolReply;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The tool {@code s__t} of a configuration, called as the gate would call it. */
record DeclaredToolFixture(ServerSpec spec, GatedTool tool) {
  static final String SECRET = "s3cret-token";

  static DeclaredToolFixture load(Path folder, String server) throws Exception {
    Path file = Files.writeString(folder.resolve("servers.yaml"), "s:\n" + server.indent(2));
    List<ServerSpec> specs =
        ServerSpec.readAll(
            Yaml.read(file, Map.of("TOKEN", SECRET, "SIG", "/c2ln+bmVk=")::get), folder);
    try (var upstreams = new Upstreams(_ -> {})) {
      return new DeclaredToolFixture(
          specs.getFirst(), upstreams.configure(specs).find("s__t").orElseThrow());
    }
  }

  /** The arguments are JSON with single quotes. */
  static Call call(String args) {
    return Call.of("t", Json.asObject(Json.parse(args.replace('\'', '"'))))
        .with(Field.ACTOR_ID, "ann")
        .with(Field.WORKSPACE_ID, "w1")
        .with(Field.TRACE_ID, "t1")
        .withKey("k1");
  }

  ResolvedNeeds demand(String args) throws Refusal {
    return tool.mapping().resolve(call(args), tool.inputSchema(), OwnFiles.of(List.of()));
  }

  ToolReply run(String args) throws Exception {
    return run(
        new ToolInvocation("agent", call(args), new Cancellation(), false, Traceparent.STAND_IN));
  }

  ToolReply run(ToolInvocation invocation) throws Exception {
    tool.runner().check(invocation.call(), invocation.call().args());
    return tool.runner().run(invocation);
  }
}
