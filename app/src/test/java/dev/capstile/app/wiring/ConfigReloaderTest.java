package dev.capstile.app.wiring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.internal.reload.ConfigReloader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Looks are made by hand, so no test waits. */
class ConfigReloaderTest {
  private static final String POLICY =
      """
      version: 1
      roles:
        careful:
          deny: [fs.write]
      agents:
        a:
          allow:
            - cap: fs.read on file:/srv/docs/**
              except: [file:/srv/docs/private/**]
          roles: [careful]
          deny:
            - fs.* on file:**/.env
      """;

  @TempDir Path folder;

  private final List<ValidatedConfig> applied = new ArrayList<>();
  private final List<String> log = new CopyOnWriteArrayList<>();
  private final Logger logger = Logger.getLogger("dev.capstile");
  private final StreamHandler capture =
      new StreamHandler() {
        @Override
        public void publish(LogRecord entry) {
          log.add(entry.getMessage());
        }
      };
  private Path file;
  private ConfigReloader<ValidatedConfig> reloader;

  @BeforeEach
  void start() throws IOException {
    logger.setLevel(Level.INFO);
    logger.addHandler(capture);
    startWith(POLICY);
  }

  private void startWith(String text) throws IOException {
    file = Files.writeString(folder.resolve("capstile.yaml"), text);
    reloader = Installation.load(file).reloader(applied::add);
  }

  @AfterEach
  void stopCapturing() {
    logger.removeHandler(capture);
  }

  @Test
  void aNewDenyAppliesOnceTheFileHasRestedForOneLook() throws IOException {
    Files.writeString(file, "# moves every line\n" + POLICY + "deny: [git.push]\n");
    look(2);

    assertThat(applied).hasSize(1);
    assertThat(applied.getFirst().policy().spec().deny()).hasSize(1);
  }

  @Test
  void takingAnAllowAwayIsNotDelayed() throws IOException {
    Files.writeString(file, POLICY.replaceAll("(?s)    allow:.*private/\\*\\*]\n", ""));
    look(2);

    assertThat(applied).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "deny:\n  - git.push\n",
        "deny: git.push\n",
        "    ask: [git.push]\n",
        "    contract: strict\n",
        "  b:\n    allow:\n      - cap: git.read on repo:web\n        when: args.n < 100\n",
        "  b:\n    allow:\n      - cap: git.read\n        limit: 5 per day for each actor\n",
        "tasks:\n  t:\n    required_caps:\n      - cap: a.b on c:*\n        except: c:secret\n",
        "framework_tools:\n  pay:\n    needs:\n      - shop.pay\n      - shop.read\n"
      })
  void aFileThatIsCutAtAnyByteLosesNoRestriction(String end) throws IOException {
    String whole = POLICY + end;
    for (int written = 0; written < whole.strip().length(); written++) {
      startWith(whole);
      Files.writeString(file, whole.substring(0, written));
      look(2 * ConfigReloader.LOOKS_IF_IN_DOUBT);
    }

    // All that may be applied is the loss of a whole agent, task or allow.
    assertThat(applied)
        .allSatisfy(
            validated -> {
              String text = validated.file().text();
              boolean noAgents = validated.policy().spec().agents().isEmpty();
              assertThat(end).matches(noAgents ? "(?s)( |tasks:).*" : "(?s)(  b|tasks):.*");
              assertThat(text.contains("**/.env") || !text.contains("allow:\n      - ")).isTrue();
              assertThat(text.substring(Math.min(text.length(), POLICY.length())))
                  .doesNotContain("cap: ");
            });
  }

  @Test
  void anAgentThatWasCutOffDoesNotComeBackWithoutItsDeny() throws IOException {
    Files.writeString(file, POLICY.substring(0, POLICY.indexOf("agents:")));
    look(100);
    Files.writeString(file, POLICY.substring(0, POLICY.lastIndexOf("    deny:")));
    look(100);
    assertThat(applied).hasSize(1);
    assertThat(applied.getFirst().policy().spec().agents()).isEmpty();

    Files.writeString(file, POLICY);
    look(100);
    assertThat(applied.getLast().file().text()).isEqualTo(POLICY);
  }

  @Test
  void aLostEndIsAppliedOnceItIsConfirmed() throws IOException {
    String cut = POLICY.substring(0, POLICY.lastIndexOf("    deny:"));
    Files.writeString(file, cut);
    look(100);
    assertThat(applied).isEmpty();
    assertThat(log)
        .singleElement()
        .asString()
        .contains("deny fs.* on file:**/.env", "last line '# end'");

    Files.writeString(file, cut + "# end\n");
    look(100);
    assertThat(applied).hasSize(1);
  }

  @Test
  void aMarkThatWasThereBeforeConfirmsNothing() throws IOException {
    startWith(POLICY + "# end\ndeny: [git.push]\n");
    Files.writeString(file, POLICY + "# end\n");
    look(100);

    assertThat(applied).isEmpty();
  }

  @Test
  void anEditedFileThatIsCutWaitsToo() throws IOException {
    String edited = POLICY.replace("    roles:", "      - git.read\n    roles:");
    for (String last : List.of("git.read\n", "[careful]\n", "**/.e")) {
      Files.writeString(file, edited.substring(0, edited.indexOf(last) + last.length()));
      look(100);
    }

    assertThat(applied).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "**/.env | **/.secret",
        "- fs.* on | # - fs.* on",
        "deny: [fs.write] | deny: []",
        "- fs.* on file:**/.env | []"
      })
  void aDenyThatIsChangedOnPurposeNeedsNoConfirmation(String from, String to) throws IOException {
    Files.writeString(file, POLICY.replace(from, to));
    look(ConfigReloader.LOOKS_IF_IN_DOUBT + 1);

    assertThat(applied).hasSize(1);
  }

  @Test
  void takingTheLastAgentAwayNeedsNoConfirmation() throws IOException {
    startWith(POLICY + "  b: {allow: [git.read], deny: [git.push]}\n");
    Files.writeString(file, POLICY);
    look(2);

    assertThat(applied).hasSize(1);
  }

  @Test
  void aProfileThatLostItsEndWaitsToBeConfirmed() throws IOException {
    String start = "tools:\n  move:\n    needs:\n      - fs.read on file:{+from}\n";
    Path profile =
        Files.writeString(folder.resolve("own.yaml"), start + "      - fs.write on file:{+to}\n");
    String servers = POLICY + "servers:\n  s: {command: x, profile: ./own.yaml}\n";
    startWith(servers);

    Files.writeString(profile, start);
    Files.writeString(file, servers + "deny: [git.push]\n");
    look(100);
    assertThat(applied).isEmpty();
    assertThat(log).singleElement().asString().contains(profile + ": the end", "'# end'");

    Files.writeString(profile, start + "# end\n");
    look(100);
    assertThat(applied).hasSize(1);
  }

  @Test
  void anAllowThatLostItsEndWaitsLikeALostDeny() throws IOException {
    Files.writeString(file, POLICY.replaceAll(" +except:.*\n", ""));
    look(ConfigReloader.LOOKS_IF_IN_DOUBT);
    assertThat(applied).isEmpty();

    look(1);
    assertThat(applied).hasSize(1);
  }

  @Test
  void aSaveByRenameGoesUnremarkedUntilItIsDone() throws IOException {
    Files.move(file, folder.resolve("backup"));
    look(1);
    Files.writeString(file, POLICY + "deny: [git.push]\n");
    look(2);

    assertThat(log).containsExactly(file + ": the edit is applied");
  }

  @Test
  void aRotatedSecretAppliesButNotWhileItsFileIsEmpty() throws IOException {
    Path secret = Files.writeString(folder.resolve("token"), "first");
    startWith(
        POLICY + "servers: {s: {url: 'http://localhost/', headers: {X-Key: {file: token}}}}\n");

    Files.writeString(secret, "");
    look(2);
    assertThat(applied).isEmpty();
    Files.writeString(secret, "the-second\n");
    look(2);
    assertThat(applied.getLast().servers().getFirst().secrets().values()).contains("the-second");
    assertThat(log).noneMatch(line -> line.contains("the-second"));
  }

  @Test
  void aBrokenEditIsReportedOnceAndItsRepairApplies() throws IOException {
    Files.writeString(file, POLICY + "deni: [git.push]\n");
    look(100);
    assertThat(applied).isEmpty();
    assertThat(log).singleElement().asString().contains(file + ":13: ", "last good policy stays");

    Files.writeString(file, POLICY + "deny: [git.push, git.tag]\n");
    look(2);
    assertThat(applied).hasSize(1);
  }

  @Test
  void aRunningGateTakesAnEditButKeepsItsLedger() throws Exception {
    var changed = new CountDownLatch(1);
    try (RunningGate running = RunningGate.start(Installation.load(file))) {
      running.gate().onChange(changed::countDown);
      Files.writeString(file, POLICY + "store: other.db\ndeny: [git.push]\n");
      running.watch();

      assertThat(changed.await(30, TimeUnit.SECONDS)).isTrue();
    }
    assertThat(log).anyMatch(line -> line.contains("'store' needs a restart"));
    assertThat(folder.resolve("other.db")).doesNotExist();
  }

  private void look(int times) {
    for (int i = 0; i < times; i++) {
      reloader.look();
    }
  }
}
