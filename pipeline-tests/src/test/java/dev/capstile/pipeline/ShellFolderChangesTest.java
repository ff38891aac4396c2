package dev.capstile.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.Harness;
import dev.capstile.audit.Ledger;
import dev.capstile.call.Outcome;
import dev.capstile.ledger.Ledgers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Commands that delete, move or change all the files of a folder. */
class ShellFolderChangesTest {
  private static final String CHANGES =
      """
      rm -r db
      rm -rf -- src ./db/
      rm -rf *
      cd db && rm -r .
      rm db --recursive
      rm $FLAGS db
      rm -r src/data/
      chmod -R 777 db
      chmod -R 777 src/data
      find db -delete
      find db -type f | while read f; do rm "$f"; done
      while read f; do rm "$f"; done < <(find db -type f)
      find db -type f -delete
      git clean -fdx db
      git rm -r db
      git rm -qfr -- src db/
      git -C db rm -rf live
      git rm -r --ignore-unmatch -- db -n
      git rm -r --cached --no-cached db
      git clean -fdx -- db -n
      git clean -fdx -n --no-dry-run db
      git -c core.quotepath=off rm -r db
      git -c core.quotepath=off clean -fdx
      find . -name 'ord*' -delete
      find db -type f -exec rm {} +
      find . -name orders | xargs chmod 666
      rm -f $(find db -mtime +3)
      """;

  private static final String MOVES =
      """
      mv db old
      mv d* src
      mv -t src db
      git mv db old
      find db -type f -exec mv {} src ';'
      git -C db mv -f live old
      git --no-pager -C db mv live old
      git -c core.quotepath=off -C db mv live old
      """;

  @TempDir Path home;
  private Path project;
  private Ledger ledger;
  private Harness gate;

  @BeforeEach
  void makeProject() throws IOException {
    home = home.toRealPath();
    project = home.resolve("project");
    for (String file :
        List.of("src/a.js", "db/notes.txt", "db/live/main/orders", "web/node_modules/m/t.pem")) {
      write(file);
    }
    Files.createSymbolicLink(project.resolve("src/data"), Path.of("../db"));
    ledger = Ledgers.open(home.resolve("gate/ledger.db"));
  }

  @AfterEach
  void close() {
    ledger.close();
  }

  @Test
  void denyOfAFileStopsWhatChangesItsFolder() throws IOException {
    agent("deny: ['fs.write on file:%s/db/live/main/orders']".formatted(project));
    expect("denied_by_rule", CHANGES + MOVES + "find db -type f | xargs sed -i s/a/b/");
    expect(
        "pass",
        """
        rm -r src
        rm db/notes.txt
        mv src db
        git mv src db
        chmod 700 db
        cp -r db old
        git rm -r src
        git rm db/notes.txt
        git --no-pager -C db rm -r notes.txt
        git -c core.quotepath=off -C db rm notes.txt
        git rm -r --cached db
        git rm -rn db
        git rm -r --dry-run db
        git rm -r --cached -- db
        git clean -fdx -n -- db
        find . -name '*.txt' -delete
        find . -type d -name cache -exec rm -rf {} +
        find . -name '*.js' | xargs sed -i s/a/b/
        find db -type f | xargs sed -n 1p
        """);
  }

  @Test
  void whatLeavesTheFilesOfAFolderAlonePasses() throws IOException {
    agent("deny: ['fs.* on file:**/orders']");
    expect(
        "pass",
        """
        rm -f db/*
        rmdir db/live
        rm -rf src/data
        mv src/data src/old
        find db -type d -empty -delete
        find . -name '*.txt' -exec rm {} + && find . -type f | head
        """);
  }

  @Test
  void findPassesOnceItFollowsTheAdvice() throws IOException {
    agent("deny: ['fs.write on file:**/orders']");
    assertThat(((Outcome.Blocked) send("find db -type f -delete")).message())
        .contains("Add `! -name 'orders'`");
    expect("pass", "find db -type f ! -name 'orders' -delete");
  }

  @Test
  void findThatDeletesAllButSomeNamesKeepsAwayFromOwnFiles() throws IOException {
    agent("deny: []");
    assertThat(((Outcome.Blocked) send("find .. ! -name '*.js' -delete")).message())
        .contains("Capstile's own files");
  }

  @Test
  void askOfAFileHoldsWhatChangesItsFolder() throws IOException {
    agent("ask: ['fs.write on file:**/orders']");
    expect("ask", CHANGES + MOVES);
  }

  @Test
  void fileThatMayNotBeReadIsNotMovedToWhereItCouldBe() throws IOException {
    agent("deny: ['fs.read on file:%s/db/live/main/orders']".formatted(project));
    expect("denied_by_rule", MOVES);
    expect("pass", "rm -r db\nchmod -R 777 db\nfind db -type f -delete");
  }

  @Test
  void refusalNamesADeniedFolderAndNothingInIt() throws IOException {
    agent("deny: ['fs.* on file:**/live']");
    assertThat(((Outcome.Blocked) send("rm -r db")).message())
        .contains("fs.write", "db/live", "changes the files of a whole folder")
        .doesNotContain("main", "orders");
  }

  @Test
  void shippedRolesKeepSecretsButLetPackagesBeDeleted() throws IOException {
    agent("roles: [builtin:coding, builtin:no-secrets]");
    write("web/node_modules/m/.github/workflows/ci.yml");
    expect("pass", "rm -rf web/node_modules\nrm -rf web");
    write("web/.env");
    expect("pass", "rm -rf web/node_modules");
    expect("denied_by_rule", "rm -rf web\nmv web app");
  }

  private void agent(String rules) throws IOException {
    Path file =
        Files.writeString(
            home.resolve("gate/capstile.yaml"),
            "version: 1\nagents: {a: {allow: ['*'], %s}}\n".formatted(rules));
    gate = ShellGate.of(ledger, file);
  }

  private Outcome send(String line) {
    return ShellGate.dryRun(gate, line, project);
  }

  private void expect(String expected, String lines) {
    ShellGate.expect(expected, lines, this::send);
  }

  private void write(String file) throws IOException {
    Files.createDirectories(project.resolve(file).getParent());
    Files.createFile(project.resolve(file));
  }
}
