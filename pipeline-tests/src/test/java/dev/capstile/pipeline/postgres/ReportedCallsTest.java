package dev.capstile.pipeline.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.pipeline.ConfigSnapshot;
import dev.capstile.internal.pipeline.ExternalCalls;
import dev.capstile.internal.pipeline.Permission;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.ledger.internal.postgres.NodesFixture;
import dev.capstile.service.gate.Gate;
import dev.capstile.service.gate.LiveGate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A hook's event after a tool finds the call that another process let through. */
@Tag("process")
class ReportedCallsTest extends NodesFixture {
  private static final Identity CODER = Identity.of("coder");

  @Test
  void anotherNodeFindsTheOpenCallsOfOneSessionAndFinishesThem() throws IOException {
    Gate before = gateOn(node());
    String first = begin(before, "s1", "use1");
    String second = begin(before, "s1", "use2");
    begin(before, "s2", "use3");
    Gate after = gateOn(node());

    assertThat(after.awaitingReport(CODER, "s1"))
        .extracting(call -> call.call().fields().get(Field.TOOL_CALL_ID))
        .containsExactly("use2", "use1");
    after.finish(second, ExternalCalls.Report.SUCCEEDED);

    assertThat(before.awaitingReport(CODER, "s1"))
        .extracting(AuditedCall::callId)
        .containsExactly(first);
    assertThat(before.awaitingReport(Identity.of("other"), "s1")).isEmpty();
  }

  private Gate gateOn(Store node) throws IOException {
    Path path = folder.resolve("capstile.yaml");
    Files.writeString(path, "version: 1\nagents: {coder: {allow: ['*']}}\n");
    var file = ConfigurationFile.load(path, name -> null);
    return new LiveGate(node, node.clock(), ConfigSnapshot.of(Policy.compile(file.policy()), file));
  }

  private static String begin(Gate gate, String session, String use) {
    Call call = Call.of("plan", Map.of()).with(Field.TOOL_CALL_ID, use);
    Request request =
        Request.of(Door.HOOK, CODER.bind(Field.SESSION_ID, session), call)
            .withTool(GatedTool.external("plan", Mapping.builder("client", "plan").build()));
    return ((Permission.Granted) gate.begin(request, Duration.ofHours(1))).callId();
  }
}
