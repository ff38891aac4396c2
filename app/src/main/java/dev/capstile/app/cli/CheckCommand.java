package dev.capstile.app.cli;

import dev.capstile.app.cli.common.DataCommand;
import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.TextTable;
import dev.capstile.app.wiring.Installation;
import dev.capstile.app.wiring.ValidatedConfig;
import dev.capstile.gateway.upstream.UnstartedServerTools;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.pipeline.ConfigSnapshot;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.PolicySpec;
import dev.capstile.internal.source.InvalidConfiguration;
import dev.capstile.internal.source.Origin;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code capstile check}: finds mistakes in the configuration, and changes nothing. */
@Command(
    name = "check",
    description = {
      "Validate the configuration, and run its policy tests.",
      "Starts no server and opens no ledger. Exits 3 if a test fails."
    })
final class CheckCommand extends DataCommand {
  @Option(
      names = "--tests-only",
      description = "Read only the rules, mappings and tests, so that no secret need be set.")
  boolean testsOnly;

  @Mixin ClassesOption classes = new ClassesOption();

  @Override
  public Integer call() {
    Valid report = null;
    List<TestResult> results;
    try {
      Installation installation = classes.load(config);
      if (!testsOnly) {
        report = Valid.of(installation.validated());
        installation.lockFile().read();
      }
      results = runTests(installation);
    } catch (InvalidConfiguration e) {
      if (json.enabled()) {
        terminal.printJson(new Invalid(false, String.valueOf(e.getMessage())));
      }
      throw e;
    }
    List<TestResult> failed = results.stream().filter(result -> !result.passed()).toList();
    if (json.enabled()) {
      Map<String, @Nullable Object> answer =
          new LinkedHashMap<>(Json.asObject(Json.freeze(report)));
      answer.put("passed", results.size() - failed.size());
      answer.put("failed", failed.size());
      answer.put("tests", results.stream().map(TestResult::json).toList());
      terminal.printJson(answer);
    } else {
      failed.forEach(result -> result.print(terminal));
      if (report != null) {
        report.warnings().forEach(warning -> terminal.println("warning: " + warning));
        terminal.println(config.path() + " is valid: " + report.summary());
      }
      if (!results.isEmpty()) {
        terminal.println(
            "tests: %d passed, %d failed".formatted(results.size() - failed.size(), failed.size()));
      }
    }
    return failed.isEmpty() ? ExitCode.OK : ExitCode.BLOCKED;
  }

  private List<TestResult> runTests(Installation installation) {
    List<YamlNode> tests = installation.file().root().list("tests");
    if (tests.isEmpty()) {
      if (testsOnly) {
        throw new Origin(config.path().toString(), 0).error("there are no 'tests' to run");
      }
      return List.of();
    }
    ConfigSnapshot snapshot = snapshotForTests(installation);
    Instant now = Instant.now();
    return tests.stream()
        .map(test -> PolicyTestCase.read(test, snapshot.policy(), now).run(snapshot))
        .toList();
  }

  /**
   * No grant counts and no tool can run. With {@code --tests-only}, the files that sections with
   * secrets name are not known to be the gate's own.
   */
  private ConfigSnapshot snapshotForTests(Installation installation) {
    ConfigurationFile file = installation.file();
    var tools = UnstartedServerTools.read(file.root().find("servers"), file.folder());
    List<Path> own =
        new ArrayList<>(
            testsOnly ? installation.lockFile().ownFiles() : installation.validated().ownFiles());
    own.add(config.path().toAbsolutePath());
    own.add(file.folder().resolve(ConfigurationFile.OWN_FOLDER));
    own.addAll(tools.ownFiles());
    Policy policy =
        testsOnly ? Installation.checkedPolicy(file) : installation.validated().policy();
    return ConfigSnapshot.of(policy, null)
        .withTools(tools.source().and(ClassesOption.toolsOf(file)))
        .withOwnFiles(own)
        .withUnkeyedHashes();
  }

  record Invalid(boolean valid, String error) {}

  record Valid(
      boolean valid, int servers, int agents, int rules, String policyHash, List<String> warnings) {

    static Valid of(ValidatedConfig validated) {
      PolicySpec policy = validated.policy().spec();
      int rules =
          policy.deny().size()
              + policy.roles().values().stream().mapToInt(List::size).sum()
              + policy.agents().stream().mapToInt(agent -> agent.rules().size()).sum();
      return new Valid(
          true,
          validated.servers().size(),
          policy.agents().size(),
          rules,
          validated.policy().hash(),
          validated.warnings(Instant.now()));
    }

    String summary() {
      return "%s, %s, %s, %s; policy %s"
          .formatted(
              count(servers, "server"),
              count(agents, "agent"),
              count(rules, "rule"),
              count(warnings.size(), "warning"),
              TextTable.shortHash(policyHash));
    }

    private static String count(int number, String noun) {
      return number + " " + noun + (number == 1 ? "" : "s");
    }
  }
}
