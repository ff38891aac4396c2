package dev.capstile.e2e.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.capstile.e2e.sandbox.SandboxedProject.User;
import dev.capstile.e2e.support.RunningProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Everyday git under {@code capstile run} damages nothing, and says why it cannot do something. */
class GitWorkTest {
  private static final String POLICY =
      """
      agents:
        coder:
          roles: [builtin:coding, builtin:no-secrets, builtin:toolchains]
      """;

  @TempDir Path temp;
  private SandboxedProject project;

  @BeforeEach
  void makeRepository() throws IOException {
    project = new SandboxedProject(temp, User.ORDINARY);
    project.configure(POLICY);
    project.write("../.gitconfig", "[user]\nname=n\nemail=e\n[protocol \"file\"]\nallow=always\n");
    project.write(".vscode/settings.json", "{}");
    project.write(".husky/pre-commit", "npm test");
    project.write("web/index.js", "1");
    project.outside("git init -qb main; git add .vscode .husky web; git commit -qm first");
  }

  @Test
  void worktreesAndSubmodulesThatAreAddedDuringARunStayWhole() {
    String script =
        """
        set -e
        git worktree add -q .claude/worktrees/task
        git init -q /tmp/lib; git -C /tmp/lib commit -qm a --allow-empty
        git init -q app; cd app; git submodule -q add /tmp/lib; git commit -qm a
        """;

    assertThat(project.run(script).run().assertExit(0).err()).isEmpty();

    String status =
        "for d in .claude/worktrees/task app app/lib; do git -C $d status -s; git -C $d rev-parse --show-prefix; done";
    assertThat(project.outside(status).out()).isBlank();
    assertThat(project.outside("ls -A .claude .claude/worktrees").out()).doesNotContain("capstile");
  }

  @Test
  void aWorktreeKeepsNothingNewToRun() throws IOException {
    String script =
        """
        set -e
        for name in edited forged linked; do git worktree add -q $name; done
        echo planted > edited/.husky/pre-commit
        echo planted | tee web/.mcp.json > edited/web/.mcp.json
        echo ../../../elsewhere > .git/worktrees/forged/commondir
        ln -s .git/worktrees link; echo 'gitdir: ../link/linked' > linked/.git
        cd .claude; ! echo planted > settings.json || exit
        mkdir worktrees/.capstile-run-1-1; echo planted > worktrees/.capstile-run-1-1/.mcp.json
        """;

    project.run(script).run().assertExit(0);

    assertThat(project.listing())
        .contains("project/edited/.git", "project/edited/.vscode/settings.json")
        .doesNotContain(
            "project/edited/.husky",
            "project/.git/worktrees/forged/commondir",
            "project/forged/.git",
            "project/linked/.git")
        .noneMatch(name -> name.endsWith(".mcp.json"));
  }

  @Test
  void aSecondRunCanAddAWorktreeAfterTheFirstHasEnded() throws IOException {
    List<String> before = project.listing();
    String script = "echo up; read -r; mkdir .claude/worktrees/a && rmdir .claude/worktrees/a";
    try (RunningProcess first = project.run(script).start()) {
      assertThat(first.nextLine()).isEqualTo("up");
      try (RunningProcess second = project.run(script).start()) {
        assertThat(second.nextLine()).isEqualTo("up");

        for (RunningProcess run : List.of(first, second)) {
          run.sendLine("");
          run.waitForExit().assertExit(0);
        }
      }
    }
    assertThat(project.listing()).isEqualTo(before);
  }

  @Test
  void stashingAndCleaningPassOverPlaceholdersInTheProjectAlone() {
    String script =
        """
        set -e
        echo 2 > web/index.js; touch new junk
        git clean -fdq -e new; git stash -uq; git status -s; git stash pop -q; git status -s
        git init -q /tmp/other; cd /tmp/other; mkdir .github; touch .github/ci; git status -s
        """;

    assertThat(project.run(script).run().assertExit(0).out().lines())
        .containsExactly(" M web/index.js", "?? new", "?? .github/");
  }

  @Test
  void pruningKeepsAWorktreeThatTheProgramCannotSee() {
    project.outside("git worktree add -q ../side; cd ../side; touch staged; git add staged");

    String said =
        project
            .run("git worktree prune -v 2>&1 && git gc -q && find ../side -type f")
            .run()
            .assertExit(0)
            .out();

    assertThat(said).isEmpty();
    assertThat(project.outside("git -C ../side status -s").out().lines())
        .containsExactly("A  staged");
  }

  @Test
  void aRunInASubfolderNamesTheRuleThatMakesGitWork() throws IOException {
    Path web = project.folder.resolve("web");
    project.write("web/capstile.yaml", "version: 1\n" + POLICY);
    String rule = "fs.* on file:" + project.folder + "/**";

    assertThat(project.run("git status").in(web).run().assertExit(128).err()).contains(rule);

    project.write("web/capstile.yaml", "version: 1\n%s    allow: ['%s']\n".formatted(POLICY, rule));
    String commit =
        "echo 2 > index.js; git add -A; git commit -qm b; git show --name-only --format=";
    project.outside("rm capstile.yaml");
    assertThat(project.run(commit).in(web).run().assertExit(0).out().lines())
        .containsExactly("web/index.js");
  }

  @Test
  void theUserLearnsWhatGitCouldNotWrite() {
    project.outside(
        "git switch -qc other; echo [] > .vscode/settings.json; git commit -qam b; git switch -q main");

    String said = project.run("git branch -m renamed; git switch other").run().err();

    assertThat(said)
        .contains("git could not change " + project.folder + "/.git/config, which is read-only")
        .containsOnlyOnce("git could not update")
        .contains("git could not update " + project.folder + "/.vscode/settings.json");
  }

  @Test
  void aFolderThatAContainerMakesDuringARunStaysWhereItIs() throws IOException {
    assumeTrue(System.getProperty("user.name").equals("root"), "only root can be a second user");
    Path data = project.folder.resolve("database");
    try (RunningProcess run = project.run("echo up; read -r").start()) {
      assertThat(run.nextLine()).isEqualTo("up");
      Files.move(Files.createTempDirectory(temp, "private"), data);

      run.sendLine("");
      run.waitForExit().assertExit(0);
    }
    assertThat(data).isDirectory();
  }
}
