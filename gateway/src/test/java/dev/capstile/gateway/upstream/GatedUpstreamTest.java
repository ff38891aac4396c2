package dev.capstile.gateway.upstream;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.audit.Ledger;
import dev.capstile.gateway.door.mcp.McpDoor;
import dev.capstile.gateway.door.mcp.StdioDoor;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.pipeline.ConfigSnapshot;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.scope.file.OwnFiles;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.tool.ToolSource;
import dev.capstile.ledger.internal.open.Stores;
import dev.capstile.service.gate.Gate;
import dev.capstile.service.gate.LiveGate;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
@Tag("process")
class GatedUpstreamTest {
  private static final String CONFIGURATION =
      """
      version: 1
      servers:
        s: {command: sh, args: [server.sh, s]}
      agents:
        a:
          allow: [tool.s.pid, tool.s.crash]
      """;

  @TempDir Path folder;

  @Test
  void onlyAllowedCallsReachTheServerAndALostWriteIsUnknown() throws IOException {
    UpstreamsTest.placeTheServer(folder);
    var file =
        ConfigurationFile.load(
            Files.writeString(folder.resolve("capstile.yaml"), CONFIGURATION), _ -> null);
    try (var upstreams = new Upstreams(_ -> {});
        Ledger ledger = Stores.open(file.store())) {
      ToolSource tools =
          upstreams.configure(ServerSpec.readAll(file.root().require("servers"), folder));
      var gate = gate(file, ledger, tools);

      assertThat(
              Stream.of("s__pid", "s__fail", "nothing", "s__crash")
                  .map(tool -> outcome(gate, tool)))
          .containsExactly("success", "blocked", "blocked", "unknown");
    }
    assertThat(Files.readString(folder.resolve("s.log")))
        .contains("actorId", "sessionId")
        .doesNotContain("fail");
  }

  @Test
  void aWriteThatGotA401RunsUnderTheSameKeyAndTheLedgerKeepsNoCredential() throws IOException {
    try (var server = new RawServer()) {
      String configuration =
          """
          version: 1
          servers:
            s:
              rest: %s
              tools: {pay: {method: POST, path: /, query: {api_key: "${TOKEN}"}}}
          agents: {a: {allow: [tool.s.pay]}}
          """
              .formatted(server.url());
      var file =
          ConfigurationFile.load(
              Files.writeString(folder.resolve("capstile.yaml"), configuration),
              Map.of("TOKEN", DeclaredToolFixture.SECRET)::get);
      try (var upstreams = new Upstreams(_ -> {});
          Ledger ledger = Stores.open(file.store())) {
        ToolSource tools =
            upstreams.configure(ServerSpec.readAll(file.root().require("servers"), folder));
        var gate = gate(file, ledger, tools);
        String keyed =
            "\"name\":\"s__pay\",\"_meta\":{\"dev.capstile/call\":{\"idempotencyKey\":\"k\"}}";

        server.answer = RawServer.response(401, "{\"error\":\"expired\"}");
        assertThat(answer(gate, keyed)).contains("status 401", "expired");
        server.answer =
            RawServer.response(200, "{\"next\":\"/?api_key=" + DeclaredToolFixture.SECRET + "\"}");
        assertThat(answer(gate, keyed)).contains("\"success\"", "api_key=***");
        assertThat(answer(gate, keyed)).contains("\"replayed\"", "api_key=***");
      }
      assertThat(server.requests).hasSize(2);
      assertThat(Files.readString(folder.resolve(".capstile/ledger.db"), ISO_8859_1))
          .contains("api_key=***")
          .doesNotContain(DeclaredToolFixture.SECRET);
    }
  }

  static LiveGate gate(ConfigurationFile file, Ledger ledger, ToolSource tools) {
    var setup =
        new ConfigSnapshot(
            Policy.compile(file.policy()),
            tools,
            OwnFiles.of(file.ownFiles()),
            file.argsHash(),
            file.writes(),
            file.approvals());
    return new LiveGate((Store) ledger, Clock.systemUTC(), setup);
  }

  private static String outcome(Gate gate, String tool) {
    return Json.MAPPER
        .readTree(answer(gate, "\"name\":\"" + tool + "\""))
        .at("/result/_meta/dev.capstile~1outcome/outcome")
        .asString();
  }

  private static String answer(Gate gate, String params) {
    String call =
        """
        {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{%s}}
        """
            .formatted(params);
    var out = new ByteArrayOutputStream();
    StdioDoor.serve(
        new McpDoor(gate, new Upstreams().directory()),
        Identity.of("a"),
        new ByteArrayInputStream(call.getBytes(UTF_8)),
        out);
    return out.toString(UTF_8);
  }
}
