package dev.capstile.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.Agent;
import dev.capstile.Caller;
import dev.capstile.Harness;
import dev.capstile.Rule;
import dev.capstile.Task;
import dev.capstile.policy.Preflight;
import dev.capstile.policy.Preflight.Line;
import dev.capstile.policy.Preflight.Status;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class PreflightTest extends HarnessFixture {
  private Preflight preflight(Agent agent, Task task) {
    return builder(agent).build().checkCapability(CLERK, task);
  }

  @ParameterizedTest
  @CsvSource({
    "allow: [a.* on d:**], HELD",
    "'allow: [a.b on d:x/*], deny: [a.b on d:y/**]', HELD",
    "ask: [a.b], NEEDS_APPROVAL",
    "'allow: [a.b], deny: [a.* on d:**/secret]', CONDITIONAL",
    "'allow: [a.b], ask: [a.b on d:x/1]', CONDITIONAL",
    "'allow: [{cap: a.b, except: [d:x/1]}]', CONDITIONAL",
    "'allow: [{cap: a.b, when: args.n < 1}]', CONDITIONAL",
    "'allow: [{cap: a.b, limit: 5 per day}]', CONDITIONAL",
    "'allow: [\"a.b on d:{call.actorId}/*\"]', CONDITIONAL",
    "allow: [a.b on d:x/1], MISSING",
    "'allow: [{cap: a.b, except: [d:x/**]}]', MISSING",
    "'allow: [{cap: a.b, expires_at: 2001-01-01T00:00:00Z}]', MISSING",
    "'allow: [a.b], deny: [a.b on d:**]', MISSING"
  })
  void onlyWhatNothingCanBlockIsHeld(String rules, Status expected) {
    policy = "agents: {clerk: {" + rules + "}}\ntasks: {t: {required_caps: [a.b on d:x/*]}}";
    Harness harness = Harness.builder(ledger).configuration(configuration()).build();
    assertThat(harness.checkCapability(CLERK, Task.configured("t")).lines())
        .extracting(Line::status)
        .containsExactly(expected);
  }

  @Test
  void grantsAreTheFewestThatCanHelp() {
    Task task =
        Task.named("t")
            .requires("a.b on d:x/1", "a.b on d:x/*", "a.b on d:{quote}", "a.b on d:{star}", "c.d")
            .with("quote", "it's $HOME")
            .with("star", "*");
    Preflight preflight = preflight(Agent.named("clerk").deny("c.*"), task);

    assertThat(preflight.missing()).hasSize(5);
    assertThat(preflight.lines().getLast().why()).endsWith("no grant can help");
    assertThat(preflight.grants())
        .containsExactly(
            "capstile grant --agent clerk 'a.b on d:x/*' --ttl 1h",
            "capstile grant --agent clerk 'a.b on d:it'\\''s $HOME' --ttl 1h");
  }

  @Test
  void showsWhatExpiresSoonAndWhatIsBeyondTheTask() {
    Instant soon = clock.instant().plusSeconds(60);
    Agent agent = Agent.named("clerk").allow(Rule.of("a.b on d:x").expiresAt(soon)).allow("c.*");
    Preflight preflight = preflight(agent, Task.named("t").requires("a.b on d:x"));

    assertThat(preflight.lines()).containsExactly(new Line("a.b on d:x", Status.HELD, null, soon));
    assertThat(preflight.beyond()).containsExactly("c.* on *");
  }

  @Test
  void showsThatACapOfTheTaskOrOfARunAboveItExpiresSoon() {
    Instant soon = clock.instant().plusSeconds(60);
    Harness harness = builder(Agent.named("clerk").allow("*")).build();
    Task brief = Task.named("brief").requires(Rule.of("a.b").expiresAt(soon));
    Caller within = harness.startRun(CLERK, brief, Duration.ofHours(1)).caller();
    var line = new Line("a.b on *", Status.HELD, null, soon);

    assertThat(harness.checkCapability(CLERK, brief).lines()).containsExactly(line);
    assertThat(harness.checkCapability(within, Task.named("t").requires("a.b")).lines())
        .containsExactly(line);
  }

  @Test
  void saysWhoseLimitMayBlock() {
    Harness harness = builder(Agent.named("clerk").allow("*")).build();
    Task task = Task.named("t").requires(Rule.of("a.b").limit("1 per run"));
    Caller within = harness.startRun(CLERK, task, Duration.ofHours(1)).caller();

    assertThat(harness.checkCapability(within, task).lines().getFirst().why().split("; "))
        .containsExactly(
            "the task's own cap has the limit 1 per run",
            "in a run above, allow 'a.b on *' has the limit 1 per run");
  }

  @Test
  void ownFilesAreNeverHeld() {
    Task task =
        Task.named("t")
            .requires(
                "fs.read on file:{+dir}/**",
                "fs.read on file:{+dir}/" + folder.relativize(place.ownFile()));
    assertThat(
            preflight(Agent.named("clerk").allow("*"), task.with("dir", folder.toString())).lines())
        .extracting(Line::status)
        .containsExactly(Status.CONDITIONAL, Status.MISSING);
  }
}
