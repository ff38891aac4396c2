package dev.capstile.pipeline.token;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.internal.call.Credential;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.pipeline.ConfigSnapshot;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.run.RunSpec;
import dev.capstile.internal.scope.file.OwnFiles;
import dev.capstile.internal.store.Token;
import dev.capstile.internal.tool.ToolSource;
import dev.capstile.service.gate.LiveGate;
import dev.capstile.service.token.AgentTokens;
import dev.capstile.service.token.RunTokens;
import dev.capstile.service.token.TokenLogins;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RunTokensTest extends TokenFixture {
  private static final RunSpec TERMS = RunSpec.ofCaps(List.of("till.open"));
  private static final Duration HOUR = Duration.ofHours(1);

  private LiveGate gate;
  private RunTokens runs;

  @BeforeEach
  void openGate() throws IOException {
    Path yaml =
        Files.writeString(
            folder.resolve("capstile.yaml"), "version: 1\nagents: {clerk: {allow: [till.open]}}\n");
    var file = ConfigurationFile.load(yaml, name -> null);
    var setup =
        new ConfigSnapshot(
            Policy.compile(file.policy()),
            ToolSource.of(List.of()),
            OwnFiles.of(file.ownFiles()),
            file.argsHash(),
            file.writes(),
            file.approvals());
    gate = new LiveGate(gateway, clock, setup);
    runs = new RunTokens(gate);
  }

  @Test
  void anotherProcessRebuildsTheChain() throws Refusal {
    var parent = start(create());
    var child = start(parent);
    var elsewhere = new TokenLogins(commands.tokens(), commands.journal(), clock);

    Identity identity = elsewhere.authenticate(child.secret().reveal(), PEER);

    assertThat(identity.run().id()).isEqualTo(child.token().run().id());
    assertThat(identity.run().parent().id()).isEqualTo(parent.token().run().id());
    assertThat(identity.run().parent().terms()).isEqualTo(TERMS);
  }

  @Test
  void runCannotStartBelowARevocationThatTheCacheHasNotSeen() throws Refusal {
    var root = create();
    Identity stale = logIn(start(root));
    assertThat(
            tokens.revokeToken(new Operator("operator"), root.token().id()).orElseThrow().below())
        .isOne();
    assertThat(stale.credential().isLive()).isTrue();

    assertThatThrownBy(() -> runs.start(stale, Map.of(), TERMS, HOUR, null))
        .hasMessageContaining("revoked");
    assertThat(events("run_started")).hasSize(1);
    advance(Duration.ofSeconds(1));
    assertThat(stale.credential().isLive()).isFalse();
  }

  @Test
  void erasingARevokedRunHidesNoLaterRevocation() throws Refusal {
    var root =
        tokens.createToken(
            new Operator("operator"),
            new AgentTokens.Terms(Identity.of("clerk"), Duration.ofDays(9), null));
    start(root);
    tokens.revokeToken(new Operator("operator"), start(root).token().id());
    advance(Duration.ofHours(26));
    var recent = start(root);
    tokens.revokeToken(new Operator("operator"), recent.token().id());
    advance(Duration.ofSeconds(1));
    Credential cached = logIn(root).credential();

    gate.tidy();
    gateway.journal().run(ledger -> {});
    tokens.revokeToken(new Operator("operator"), root.token().id());
    advance(Duration.ofSeconds(1));

    assertThat(commands.tokens().all())
        .extracting(Token::id)
        .containsExactly(root.token().id(), recent.token().id());
    assertThat(cached.isLive()).isFalse();
  }

  @Test
  void runsUnderOneRootAreBoundedAtAnyDepthAndEndedOnesMakeRoom() throws Exception {
    var root = create();
    Identity parent = logIn(start(root));
    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      Callable<AgentTokens.Created> brief =
          () -> runs.start(parent, Map.of(), TERMS, Duration.ofMinutes(1), null);
      assertThat(threads.invokeAll(Collections.nCopies(2010, brief)))
          .filteredOn(started -> started.state() == Future.State.SUCCESS)
          .hasSize(1999);
    }

    assertThatThrownBy(() -> start(root)).hasMessageContaining("2000 runs are live");
    start(create());
    advance(Duration.ofMinutes(1));
    start(root);
    assertThat(commands.tokens().all()).hasSize(5);
  }

  private AgentTokens.Created start(AgentTokens.Created parent) throws Refusal {
    return runs.start(logIn(parent), Map.of(), TERMS, HOUR, null);
  }
}
