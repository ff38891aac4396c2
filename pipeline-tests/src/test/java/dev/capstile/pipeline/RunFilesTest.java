package dev.capstile.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.mapping.GuardedFiles;
import dev.capstile.internal.mapping.NeedSpec;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.internal.rules.run.ActiveRun;
import dev.capstile.internal.rules.run.RunSpec;
import dev.capstile.internal.source.Origin;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.service.gate.Gate;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Runs whose caps are about files, for an agent that may change all of them. */
final class RunFilesTest extends HarnessFixture {
  private Gate gate;

  @BeforeEach
  void openGate() throws IOException {
    Files.createDirectories(folder.resolve("docs/old"));
    policy = "agents: {clerk: {allow: ['*', 'fs.write on file:./.git/**']}}";
    gate =
        gate(
            tool ->
                tool.root(folder)
                    .guards(new GuardedFiles(Map.of("fs.write", List.of(List.of(".git")))))
                    .need(new NeedSpec("fs.write on file:{+path}", null, true, Origin.CODE)),
            invocation -> new ToolReply.Done("done"));
  }

  @Test
  void aFolderTakesACapOnAllThatIsInIt() throws Refusal {
    assertBlocked(write(runOn("./docs"), "docs"), Reason.OUTSIDE_TASK);
    assertThat(write(runOn("./docs/**"), "docs")).isInstanceOf(Outcome.Success.class);
  }

  @Test
  void aGuardedPlaceHasToBeNamedByTheTaskToo() throws Refusal {
    assertBlocked(write(runOn("./**"), ".git/config"), Reason.OUTSIDE_TASK);
    assertThat(write(runOn("./.git/**"), ".git/config")).isInstanceOf(Outcome.Success.class);
  }

  @Test
  void aLinkPlantedLaterMovesARunNeitherHereNorInAnotherProcess() throws Refusal, IOException {
    Identity here = runOn("./out/**");
    assertThat(write(rebuilt(here.run()), "out/a")).isInstanceOf(Outcome.Success.class);

    Files.createSymbolicLink(folder.resolve("out"), folder.resolve("docs"));

    assertBlocked(write(here, "docs/a"), Reason.OUTSIDE_TASK);
    assertBlocked(write(rebuilt(here.run()), "docs/a"), Reason.OUTSIDE_TASK);
  }

  /** As a process does that first meets the run's token. */
  private static Identity rebuilt(ActiveRun run) {
    RunSpec stored = RunSpec.decode(run.terms().encode());
    return Identity.of("clerk").within(new ActiveRun(run.id(), stored, run.expiresAt(), null));
  }

  private Identity runOn(String scope) throws Refusal {
    var terms = RunSpec.ofCaps(List.of("bank.pay", "fs.write on file:" + scope));
    return gate.startRun(Identity.of("clerk"), terms, Duration.ofHours(1), (ledger, run) -> {});
  }

  private Outcome write(Identity caller, String path) {
    Call call = Call.of("pay", Map.of("account", "shop", "path", path));
    return gate.run(Request.of(Door.MCP, caller, call)).outcome();
  }
}
