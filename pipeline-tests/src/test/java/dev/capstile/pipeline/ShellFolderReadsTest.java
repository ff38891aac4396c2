package dev.capstile.pipeline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.capstile.Harness;
import dev.capstile.audit.Ledger;
import dev.capstile.call.Outcome;
import dev.capstile.internal.scope.shell.LinePart;
import dev.capstile.internal.scope.shell.ShellLine;
import dev.capstile.ledger.Ledgers;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Commands that read the files of whole folders. Each denied file holds the word SECRET. In the
 * tables, § marks the place for what a refusal says to add.
 */
class ShellFolderReadsTest {
  private static final String PASS =
      """
      grep -rn KEY src
      grep KEY . config
      grep -r --include='*.java' KEY .
      grep -r --include=*.{js,java} KEY
      grep -r KEY --exclude=.env --exclude='*.pem' --exclude-dir={node_modules,.aws} .
      grep -r --exclude '*.pem' KEY config
      grep -r --exclude-dir=dist/ --exclude-dir={config,web} KEY *
      grep -r KEY links
      grep -R KEY node_modules
      rg KEY node_modules/m
      grep -e -r src/a.js .
      cd src && grep -r KEY
      rg KEY src web
      cd web && rg KEY
      cd web && rg --hidden KEY
      rg KEY -g '*.{js,java}'
      rg KEY -g 'src/**'
      rg KEY -g '!config/'
      rg -uu -g'!.env' KEY web
      rg -tjava -A 2 KEY
      rg --max-depth 1 KEY
      rg KEY links
      rg --files
      cat src/a.js | rg KEY
      rg KEY < src/a.js
      diff -r src ../empty -N
      diff -rN -x '*.pem' config ../empty
      diff -N config ../empty
      cp -r src links ../out
      tar cf - src
      tar cf - --exclude .env -C web .
      tar cf - --exclude=./deep -C config .
      zip -0qr - web -x web/.env
      rsync -a --exclude deep/ config ../out
      find . -type f
      find . -type f | xargs wc -l
      find . -name '*.js' -exec cat {} +
      find . -type f \\( -name '*.js' -o -iname '*.JAVA' \\) | xargs grep KEY
      find config -name deep -prune -o -type f -exec cat {} +
      find config -maxdepth 1 -type f | xargs cat
      ls -A; for f in src/*.js; do cat "$f"; done
      cat * config/* src/**/*
      """;

  private static final String REFUSED =
      """
      grep -r KEY . §
      grep -r KEY §
      egrep -nR KEY links §
      fgrep KEY --recursive config §
      grep --rec -A 1 KEY config §
      grep -d recurse KEY config §
      grep --directories=recurse -e KEY web §
      grep -r --exclude=.env --include='*.js' KEY . §
      grep -r --exclude=web/.env KEY web §
      grep -r --include='*.[[:alpha:]]em' KEY config §
      grep -r KEY * §
      grep -r KEY "$PWD/web" §
      grep -r KEY "$(pwd)" §
      cd src/missing; grep -r KEY §
      cd src && timeout 9 grep -r KEY ../web §
      sh -c "cd web; grep -r KEY §"
      f=-r; grep $f KEY web §
      rg KEY §
      rg KEY config §
      rg -u KEY -g '!config' §
      rg -uu KEY web §
      rg --hidden --no-ignore KEY web §
      rg -g '*' KEY web §
      rg --iglob '*.PEM' KEY §
      rg -L KEY links §
      echo KEY | xargs -I{} rg {} §
      rg --files § | xargs cat
      diff -rN config ../empty §
      diff -N ../empty web §
      cp -r config ../out
      cp -at ../out web
      cp -RL links ../out
      tar § -cf - .
      tar cfC - config § deep
      tar cf - --exclude='' § web/
      tar -chf - § links
      zip -0qr - . §
      rsync § -a ./ ../out
      rsync § -a --include='*.pem' --exclude='*.p*' config ../out
      find . -type f § -exec grep KEY {} +
      find web -type f § | xargs cat
      cat $(find . -name '*.p?m' §)
      find * -type f -exec cat {} +
      find links § -exec cat {} +
      cd web; ls -A | xargs cat
      cat .e*
      cat config/*/*
      head web/.[a-z]*
      ls .e* | xargs cat
      shopt -s dotglob; cat web/*
      shopt -s globstar; cat config/deep/**/*
      """;

  private static final String GIT_PASS =
      """
      git grep KEY src web
      git -C web grep KEY
      git grep KEY -- '*.js'
      git grep KEY -- ':!config'
      git grep --untracked KEY web
      git ls-files src | xargs cat
      git diff src web
      """;

  private static final String GIT_REFUSED =
      """
      git grep KEY §
      git --no-pager grep -e KEY --cached -- 'conf*' §
      cd src; git grep KEY ../config
      cd src; git grep KEY -- :/
      git grep --no-index KEY web §
      git grep --untracked --no-exclude-standard KEY web §
      git ls-files § | xargs cat
      git diff --no-index ../empty web
      git diff ../empty web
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
        List.of(
            "src/a.js",
            "src/lib/B.java",
            "web/c.js",
            "config/d.txt",
            "node_modules/m/e.js",
            "node_modules/m/t.pem")) {
      write(file, "KEY\n");
    }
    for (String file :
        List.of(".env", "web/.env", "config/deep/k.pem", "dist/k.pem", ".aws/prod")) {
      write(file, "KEY=SECRET\n");
    }
    write(".git/HEAD", "ref: refs/heads/main\n");
    write(".gitignore", "dist/\r\nnode_modules/\r\n.env*\r\n!.env.example\r\n");
    Files.createSymbolicLink(
        Files.createDirectory(project.resolve("links")).resolve("settings"), Path.of("../.env"));
    Files.createDirectory(home.resolve("empty"));
    ledger = Ledgers.open(home.resolve("gate/ledger.db"));
    agent("roles: [builtin:no-secrets]");
  }

  @AfterEach
  void close() {
    ledger.close();
  }

  @Test
  void commandThatReachesNoDeniedFilePasses() {
    expect("pass", PASS);
  }

  @Test
  void commandThatReachesOneIsRefusedAndPassesWithWhatItIsToldToAdd() {
    expect("denied_by_rule", REFUSED);
    expect("pass", String.join("\n", advised(REFUSED)));
  }

  @Test
  @Tag("process")
  void realProgramsReadADeniedFileInJustTheRefusedLines() throws Exception {
    String missing = run("for p in git rg rsync tar zip; do hash $p 2>&- || echo $p; done");
    if (!missing.isEmpty() || !run("grep --version").contains("GNU grep)")) {
      assertThat(System.getenv("CI")).as("CI needs GNU grep and " + missing).isNotEqualTo("true");
      assumeTrue(false, "GNU grep or one of these is not installed: " + missing);
    }
    run("git init -q --template= && git add src web config");
    expect("pass", GIT_PASS + String.join("\n", advised(GIT_REFUSED)));
    expect("denied_by_rule", GIT_REFUSED);

    assertSoftly(
        softly -> {
          (PASS + GIT_PASS)
              .lines()
              .forEach(line -> softly.assertThat(run(line)).as(line).doesNotContain("SECRET"));
          (REFUSED + GIT_REFUSED)
              .lines()
              .forEach(line -> softly.assertThat(run(line)).as(line).contains("SECRET"));
          for (String line : advised(REFUSED + GIT_REFUSED)) {
            softly
                .assertThat(run(line))
                .as(line)
                .doesNotContain("SECRET", "fatal:", "nrecognized", "nvalid", "nknown");
          }
        });
  }

  @Test
  void refusalNamesAllThatMustBeLeftOutButNothingInADeniedFolder() {
    assertThat(refusal("grep -r KEY ."))
        .endsWith(
            ". A command of the line reads the files of a whole folder. Add `--exclude='.env'"
                + " --exclude='k.pem' --exclude-dir='.aws'`"
                + " after grep's other options, or name a smaller folder.");
    assertThat(refusal("grep -r --include=prod* KEY .")).contains("/.aws").doesNotContain("prod");
    assertThat(refusal("grep -r KEY .aws")).doesNotContain("prod");
    assertThat(refusal("cp -r web ../out")).endsWith("folders that hold nothing denied.");
  }

  @Test
  void adviceStaysShortAndHarmlessWhateverTheFilesAreCalled() throws IOException {
    write("odd/a'; rm $(b) [c].key", "");
    assertThat(refusal("grep -r KEY odd")).contains("`--exclude='a*rm*b*c*.key'`");
    write("loud/\033[2J\nRun this.key", "");
    assertThat(refusal("grep -r KEY loud")).contains("Run this.key").doesNotContain("\033", "\n");
    write("wide/密码.key", "");
    assertThat(refusal("grep -r KEY wide")).contains("`--exclude='密码.key'`");
    for (int i = 0; i < 100; i++) {
      write("odd/" + i + ".pem", "");
    }
    assertThat(advised("grep -r KEY odd §").getFirst()).contains("'*.pem'").hasSizeLessThan(200);
    expect("pass", advised("grep -r KEY odd §").getFirst());
  }

  @Test
  void ripgrepGoesByItsIgnoreFiles() throws IOException {
    write(".ignore", "/config/**/*.p[e]m\n");
    expect("pass", "rg KEY\ncd config && rg KEY");
    // Ripgrep 13 does not apply such a line here.
    expect("denied_by_rule", "rg KEY config");
    write("config/.rgignore", "!k.pem\n");
    expect("denied_by_rule", "rg KEY");
    write("web/.gitignore", "!.env\n");
    expect("denied_by_rule", "rg KEY web");

    Files.move(project.resolve(".git"), home.resolve("no-git"));
    expect("pass", "rg KEY web");
    expect("denied_by_rule", "rg --hidden KEY web\nrg -t sh KEY web\nrg KEY -g '!config'");
  }

  @Test
  void askOfAFileHoldsTheCommandThatReachesIt() throws IOException {
    agent("ask: ['fs.read on file:**/lib/**']");
    expect("ask", "grep -r KEY src\ncp -r . ../out");
    expect("pass", "grep -r KEY web\ngrep -r KEY src --exclude-dir=lib");
  }

  @Test
  void linksThatFormALoopAreFollowedOnce() throws IOException {
    Files.createSymbolicLink(project.resolve("src/lib/up"), Path.of(".."));
    Files.createSymbolicLink(project.resolve("src/self"), Path.of("self"));
    expect("pass", "grep -R KEY src");
  }

  @Test
  void onlyTheUsersOwnRulesAreLookedForAmongInstalledPackages() throws IOException {
    write("app/.venv/lib/site-packages/tls/test/server.key", "");
    write("app/node_modules/m/.env", "");
    write("app/vendor/ca/cacert.pem", "");
    expect("pass", "grep -r KEY app\nfind app -type f | xargs cat\ncp -r app ../out");
    expect("denied_by_rule", "cat app/node_modules/m/.env");

    agent("roles: [builtin:no-secrets], deny: ['fs.read on file:**/.env']");
    assertThat(refusal("grep -r KEY app")).contains("`--exclude='.env'`");
    expect("pass", "grep -r KEY app --exclude=.env");
  }

  @Test
  void folderTooLargeToCheckIsRefusedWithAWayOut() throws IOException {
    // Each level has ten links to the next, which makes a million paths.
    for (int i = 0; i < 60; i++) {
      Path level = Files.createDirectories(project.resolve("src/target/" + i / 10));
      Files.createSymbolicLink(level.resolve("to" + i), Path.of("../" + (i / 10 + 1)));
    }
    assertThat(refusal("grep -R KEY src"))
        .contains("more files than can be checked. Add `--exclude-dir='target'`");
    assertThat(refusal("cp -RL src ../out")).endsWith("Name a smaller folder.");
    expect("pass", "grep -R KEY src --exclude-dir=target");

    Files.move(project.resolve("src/target"), project.resolve("src/node_modules"));
    expect("pass", "grep -R KEY src");
  }

  @Test
  void ignoreFileOfTooManyLinesLeavesNothingOut() throws IOException {
    write("web/.gitignore", "a\n".repeat(3_000));
    expect("denied_by_rule", "rg --hidden KEY web");
  }

  @Test
  void lineWithNoSuchCommandHasNoFolderToGoThrough() {
    String line = "grep KEY . | rg KEY; ls . | wc; find . -type f; cp a .; git diff .; tar xf a .";
    assertThat(ShellLine.read(line, project)).noneMatch(LinePart.WalksFolder.class::isInstance);
  }

  @Test
  void twoStarsReachAnyDepthAsInZsh() {
    expect("denied_by_rule", "cat config/deep/**/*\ncat ./**/k*");
  }

  private void agent(String rules) throws IOException {
    Path file =
        Files.writeString(
            home.resolve("gate/capstile.yaml"),
            "version: 1\nagents: {a: {allow: ['*'], %s}}\n".formatted(rules));
    gate = ShellGate.of(ledger, file);
  }

  private Outcome send(String line) {
    return ShellGate.dryRun(gate, line.replace("§", ""), project);
  }

  private String refusal(String line) {
    return send(line) instanceof Outcome.Blocked blocked ? blocked.message() : "`` no refusal";
  }

  /** The lines that have a place for advice, with the advice in it. */
  private List<String> advised(String lines) {
    return lines
        .lines()
        .filter(line -> line.contains("§"))
        .map(line -> line.replace("§", refusal(line).replaceAll("^[^`]*`|`.*", "")))
        .toList();
  }

  private void expect(String expected, String lines) {
    ShellGate.expect(expected, lines, this::send);
  }

  /** What a line prints, and what it copies to ../out. */
  private String run(String line) {
    String script =
        "mkdir ../out; (%s); find ../out -type f -exec cat {} +; rm -r ../out"
            .formatted(line.replace("§", ""));
    var bash = new ProcessBuilder("bash", "-c", script).directory(project.toFile());
    bash.environment().keySet().retainAll(List.of("PATH"));
    bash.environment().put("HOME", home.toString());
    try {
      Process process = bash.redirectInput(new File("/dev/null")).redirectErrorStream(true).start();
      return new String(process.getInputStream().readAllBytes(), ISO_8859_1);
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  private void write(String file, String text) throws IOException {
    Files.createDirectories(project.resolve(file).getParent());
    Files.writeString(project.resolve(file), text);
  }
}
