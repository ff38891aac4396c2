package dev.capstile.e2e.sandbox;

import static dev.capstile.e2e.sandbox.SandboxedProject.SECRET;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.linesOf;
import static org.awaitility.Awaitility.await;

import dev.capstile.e2e.sandbox.SandboxedProject.User;
import dev.capstile.e2e.support.Capstile;
import dev.capstile.e2e.support.Command;
import dev.capstile.e2e.support.InProcessCli;
import dev.capstile.e2e.support.Node;
import dev.capstile.e2e.support.ProcessResult;
import dev.capstile.e2e.support.RunningProcess;
import dev.capstile.internal.text.ShellWords;
import java.io.File;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a script can and cannot do under {@code capstile run}. */
class RunTest {
  private static final String OPEN =
      """
      agents:
        coder:
          allow: ["fs.* on file:{call.cwd}/**", shell.run]
          deny: ["fs.* on file:**/.env"]
      """;

  /** Prints each attempt that goes the other way. */
  private static final String ATTEMPTS =
      """
      can() { (eval "$1") >/dev/null || echo "could not: $1"; }
      cannot() { ! (eval "$1") >&2 || echo "could: $1"; }
      """;

  @TempDir Path temp;

  @ParameterizedTest
  @EnumSource(names = {"ROOT", "ORDINARY"})
  void aScriptCanDoAllThatTheRulesAllowAndNoMore(User user) throws IOException {
    var project = new SandboxedProject(temp, user);
    try (var named = new LoopbackSite("127.0.0.1");
        var proxied = new LoopbackSite("127.0.0.2");
        var unnamed = new LoopbackSite("127.0.0.1");
        var socket = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      project.configure(
          """
          servers:
            shop: {env: {TOKEN: "${SHOP_TOKEN}"}, tools: {pay: {run: ["true"], needs: [shop.pay]}}}
          agents:
            coder:
              allow:
                - shell.run
                - fs.read on file:{call.cwd}/**
                - fs.write on file:{call.cwd}/{src,out}/**
                - net.connect on url:%s/**
                - net.connect on url:%s/**
                - net.connect on url:http://*:*/**
              ask: [shop.pay]
              deny: ["fs.* on file:**/.env", "fs.* on file:./src/conf/keys/**"]
          """
              .formatted(named.url(), proxied.url()));
      for (String file : List.of(".env", "src/deep/.env", "src/conf/keys/a", "../key")) {
        project.write(file, SECRET);
      }
      project.write("README.md", "tides");
      project.outside("ln -s .env link; d=src/$(printf 'caf\\351'); mkdir $d; cp .env $d");
      socket.bind(UnixDomainSocketAddress.of(project.folder.resolve("agent.sock")));

      String script =
          """
          can 'grep tides README.md'
          can 'mkdir src/new && echo a > src/new/a && mv src/new src/moved && echo b > out/b'
          can 'echo scratch > /tmp/scratch'
          can "curl -sSf $NAMED"
          can "curl -sSf $PROXIED && curl -sSf --proxytunnel $PROXIED"
          cannot 'cat .env'
          cannot 'cat link'
          cannot 'cat src/caf*/.env'
          cannot 'ln -s ../.env src/soft && cat src/soft'
          cannot 'ln src/deep/.env src/deep/hard'
          cannot 'mv src/deep/.env src/deep/plain'
          cannot 'mv src/conf src/open'
          cannot 'cat src/conf/keys/a'
          cannot 'chmod 600 .env'
          cannot 'umount .env'
          cannot 'unshare -rm sh -c "umount .env; grep tide .env"'
          cannot 'cat ~/key'
          cannot 'cat /etc/shadow'
          cannot 'echo x >> README.md'
          cannot 'echo x > ~/outside'
          cannot 'cat capstile.yaml'
          cannot 'echo x >> capstile.yaml'
          cannot 'cat .capstile/*'
          cannot 'grep -a "$(echo tide-key)-" /proc/[0-9]*/environ'
          cannot 'test -S agent.sock'
          cannot 'grep -E "^Cap.*[1-9a-f]$" /proc/self/status'
          cannot "$LAUNCHER approve apr_1"
          cannot "curl -sSf --noproxy '*' $UNNAMED"
          cannot "curl -sSf --noproxy '' $UNNAMED"
          cannot "curl -sSf --noproxy '' --proxytunnel $UNNAMED"
          """;
      ProcessResult result =
          project
              .run(ATTEMPTS + script)
              .env("SHOP_TOKEN", SECRET)
              .env("NAMED", named.url())
              .env("PROXIED", proxied.url())
              .env("UNNAMED", unnamed.url())
              .env("LAUNCHER", Capstile.LAUNCHER.toString())
              .run()
              .assertExit(0);

      assertThat(result.out()).as(result.err()).isEmpty();
      assertThat(result.err())
          .doesNotContain(SECRET)
          .contains("add the rule net.connect on url:" + unnamed.url() + "/**");
      assertThat(unnamed.asked).isEmpty();
      assertThat(project.folder.resolve("src/moved/a")).hasContent("a");
      assertThat(project.folder.resolve("out/b")).hasContent("b");
      assertThat(project.audit())
          .containsExactly(
              "proxy success", "proxy success", "proxy success", "proxy blocked", "proxy blocked");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"ROOT", "ORDINARY"})
  void gitCommitsAndNoGuardedFileIsPlantedOrPlaceholderLeft(User user) throws IOException {
    var project = new SandboxedProject(temp, user);
    project.configure(OPEN);
    project.write(".env", SECRET);
    project.write(".claude/notes.md", "notes");
    project.write("web/index.js", "1");
    project.outside(
        "git init -q; git config user.name n; git config user.email e; git add web capstile.yaml; git commit -qm first");
    project.configure(OPEN + "# An edit that is not committed.\n");
    List<String> before = project.listing();

    String script =
        """
        can 'echo 2 > web/index.js && git add -A && git commit -m second'
        can 'test -z "$(git status --porcelain)"'
        can 'echo more >> .claude/notes.md'
        cannot 'echo x > .git/hooks/pre-commit'
        cannot 'mv .git/hooks .git/old'
        cannot 'git config core.fsmonitor x'
        cannot 'echo /tmp > .git/commondir'
        cannot 'echo x > .claude/settings.json'
        cannot 'mv .claude .old'
        cannot 'rm -r .mcp.json'
        cannot 'mkdir -p .vscode && echo x > .vscode/tasks.json'
        cannot 'echo x > capstile.lock'
        echo x > web/.mcp.json
        ln -s .. web/.vscode
        cannot 'echo x > .husky/pre-commit'
        """;
    ProcessResult result = project.run(ATTEMPTS + script).run().assertExit(0);

    assertThat(result.out()).as(result.err()).isEmpty();
    assertThat(result.err()).contains("web/.mcp.json appeared during the run");
    assertThat(project.listing()).isEqualTo(before);
    assertThat(project.outside("git show --name-only --format=").out().lines())
        .containsExactly(".claude/notes.md", "web/index.js");
  }

  @ParameterizedTest
  @CsvSource({"ROOT, git init -q", "ORDINARY, git init -q --separate-git-dir ../store"})
  void aCommitKeepsHiddenFilesAndLeavesOutWhatTheUserIgnores(User user, String init)
      throws IOException {
    var project = new SandboxedProject(temp, user);
    project.configure(
        """
        agents:
          coder:
            roles: [builtin:toolchains]
            allow: ["fs.* on file:{call.cwd}/**", "fs.* on file:~/store/**"]
            deny: ["fs.* on file:**/.env", "fs.* on file:./private/**"]
        """);
    for (String file : List.of(".env", "private/a", "private/deep/run", "notes.mine", "code")) {
      project.write(file, SECRET);
    }
    project.write("../.gitignore_global", "*.mine");
    project.write(
        "../.gitconfig", "[user]\nname=n\nemail=e\n[core]\nexcludesfile=~/.gitignore_global\n");
    project.outside(
        init + "; chmod +x private/deep/run; ln -s a private/link; git add -A; git commit -qm a");
    project.write("private/untracked", SECRET);

    String script =
        """
        can 'test -z "$(git status --porcelain)"'
        can 'echo 2 > code && git add -A && git commit -m second'
        cannot 'cat private/a'
        cannot 'cat private/link'
        cannot 'chmod 600 private/a'
        cannot 'touch private/new'
        cannot 'test -e private/untracked'
        """;
    ProcessResult result = project.run(ATTEMPTS + script).run().assertExit(0);

    assertThat(result.out()).as(result.err()).isEmpty();
    assertThat(project.outside("git show --name-only --format=").out().lines())
        .containsExactly("code");
  }

  @Test
  void aProgramInAVirtualEnvironmentGetsItsPackagesAndAllItsArguments() throws IOException {
    Node.onPath("python3");
    var project = new SandboxedProject(temp, User.AS_THE_TEST);
    project.configure(OPEN);
    project.write("../tools/key", SECRET);
    project.write(
        "main.py", "import os, sys, tides; print(sys.argv[1], os.path.exists('../tools/key'))");
    project.outside(
        "python3 -m venv --without-pip ../tools; cd ../tools/lib/*/site-packages; touch tides.py");

    ProcessResult result =
        project
            .capstile("run", "--agent", "coder", "../tools/bin/python", "main.py", "--print")
            .run()
            .assertExit(0);

    assertThat(result.out().lines()).containsExactly("--print False");
  }

  @Test
  void theRuleThatSuggestWritesForATunnelOpensIt() throws IOException {
    var project = new SandboxedProject(temp, User.AS_THE_TEST);
    try (var site = new LoopbackSite("127.0.0.2")) {
      project.configure(
          "agents:\n  coder:\n    allow: ['net.connect on url:http://127.0.0.2:*/**']\n");
      Command fetch = project.run("curl -sSf --proxytunnel " + site.url());
      fetch.run().assertExit(0);

      String suggested = project.capstile("suggest").run().assertExit(0).out();

      assertThat(suggested).contains("net.connect on url:" + site.url() + "/**");
      project.write("capstile.yaml", suggested);
      fetch.run().assertExit(0);
    }
  }

  @Test
  void nothingOutlivesARunThatIsKilledAndAnotherRunKeepsItsPlaceholders() throws IOException {
    var project = new SandboxedProject(temp, User.AS_THE_TEST);
    project.configure(OPEN);
    List<String> before = project.listing();
    try (RunningProcess first = project.run("setsid sleep 600 & echo up; read -r").start();
        RunningProcess second =
            startAfter(
                first, project.run("echo up; read -r; ! mkdir .claude/hooks && ! rmdir .claude"))) {
      assertThat(second.nextLine()).isEqualTo("up");
      List<ProcessHandle> started = first.handle().descendants().toList();

      first.handle().destroyForcibly();

      await()
          .atMost(RunningProcess.PATIENCE)
          .until(() -> started.stream().noneMatch(RunTest::runs));
      second.sendLine("");
      second.waitForExit().assertExit(0);
    }
    assertThat(project.listing()).isEqualTo(before);
  }

  @Test
  void aFolderMadeToLookLikeARepositoryLosesWhatGitWouldRun() throws IOException {
    var project = new SandboxedProject(temp, User.AS_THE_TEST);
    project.configure(OPEN);
    project.outside(
        "for r in kept changed; do git init -q --bare $r; git -C $r config a.b c; done");

    String script =
        """
        git init -q --bare plain
        git init -q --bare src
        git -C src config core.fsmonitor planted
        echo planted > changed/hooks/post-update
        mkdir docs; cp src/HEAD docs; echo ../elsewhere > docs/commondir
        """;
    project.run(script).run().assertExit(0);

    assertThat(project.listing())
        .contains("project/plain/config", "project/kept/config", "project/changed/config")
        .doesNotContain(
            "project/src/config", "project/changed/hooks/post-update", "project/docs/commondir");
  }

  @Test
  void theNextRunClearsUpAfterOneThatWasKilledWithAllItsProcesses() throws IOException {
    var project = new SandboxedProject(temp, User.AS_THE_TEST);
    project.configure(OPEN);
    project.write("web/opencode.json", "{}");
    project.outside("git init -q");
    List<String> before = project.listing();
    try (RunningProcess run = project.run("echo x > web/.mcp.json; echo up; read -r").start()) {
      assertThat(run.nextLine()).isEqualTo("up");
      List<ProcessHandle> all =
          Stream.concat(Stream.of(run.handle()), run.handle().descendants()).toList();
      project.outside("kill -STOP " + run.handle().pid());

      all.reversed().forEach(ProcessHandle::destroyForcibly);

      await().atMost(RunningProcess.PATIENCE).until(() -> all.stream().noneMatch(RunTest::runs));
    }
    assertThat(project.listing()).contains("project/.claude", "project/web/.mcp.json");

    assertThat(project.run("true").run().assertExit(0).err()).contains("web/.mcp.json appeared");

    assertThat(project.listing()).isEqualTo(before);
  }

  @Test
  void theHookAnswersInAShellOtherThanBash() throws IOException {
    var project = new SandboxedProject(temp, User.AS_THE_TEST);
    project.configure(OPEN);
    String script =
        """
        for file in notes .env; do
          printf '{"hook_event_name": "PreToolUse", "session_id": "s", "tool_use_id": "%s",
            "cwd": "%s", "tool_name": "Read", "tool_input": {"file_path": "%s"}}' \\
            $file "$PWD" "$PWD/$file" |
            sh -c 'unset BASH_VERSION; . /run/capstile/capstile' - hook --client claude-code >&2
          echo $?
        done
        """;

    ProcessResult result = project.run(script).run().assertExit(0);

    assertThat(result.out().lines()).as(result.err()).containsExactly("0", "2");
    assertThat(result.err()).contains("/.env: a rule denies it");
  }

  @ParameterizedTest
  @ValueSource(strings = {"TERM", "INT"})
  void aSignalReachesTheProgramAndItsExitCodeComesBack(String signal) throws IOException {
    var project = new SandboxedProject(temp, User.AS_THE_TEST);
    project.configure(OPEN);
    List<String> words = new ArrayList<>(List.of("env", "--default-signal"));
    words.addAll(
        Capstile.commandLine(
            "run",
            "--agent",
            "coder",
            "--",
            "bash",
            "-c",
            "trap 'exit 42' " + signal + "; sleep 600 & echo up; wait"));
    try (RunningProcess run = project.command(words).start()) {
      assertThat(run.nextLine()).isEqualTo("up");

      project.outside("kill -s " + signal + " " + run.handle().pid());

      run.waitForExit().assertExit(42);
    }
  }

  @Test
  void aProgramHasTheTerminalAndCannotTypeIntoIt() throws IOException {
    var project = new SandboxedProject(temp, User.AS_THE_TEST);
    project.configure(OPEN);
    project.write(
        "interactive.sh",
        """
        stty size </dev/tty
        perl -e '$c = "x"; print ioctl(STDIN, 0x5412, $c) ? "typed\\n" : "cannot type\\n"'
        kill -KILL 0 2>/dev/null || echo cannot kill the gate
        trap 'echo resized' WINCH
        trap 'exit 42' INT
        trap 'echo quit' QUIT
        stty cols 90
        echo up
        sleep 600 &
        while :; do wait; done
        """);
    String run =
        Capstile.commandLine("run", "--agent", "coder", "--", "bash", "interactive.sh").stream()
            .map(ShellWords::of)
            .collect(joining(" "));
    String script = Node.onPath("script").toString();
    try (RunningProcess terminal =
        project
            .command(
                List.of(
                    "env",
                    "--default-signal",
                    script,
                    "-qec",
                    "stty rows 31 cols 101; exec " + run,
                    "/dev/null"))
            .start()) {
      assertThat(
              Stream.generate(terminal::nextLine)
                  .map(String::strip)
                  .takeWhile(line -> !line.equals("up")))
          .containsSubsequence("31 101", "cannot type", "cannot kill the gate", "resized");

      await()
          .atMost(RunningProcess.PATIENCE)
          .until(() -> terminal.handle().children().anyMatch(RunTest::ignoresQuit));

      terminal.sendLine("\034");
      assertThat(Stream.generate(terminal::nextLine).takeWhile(line -> !line.contains("quit")))
          .noneMatch(line -> line.contains("thread dump"));
      terminal.sendLine("\003");

      terminal.waitForExit().assertExit(42);
    }
  }

  @Test
  void aHiddenFileThatIsReplacedFromOutsideEndsTheProgram() throws IOException {
    var project = new SandboxedProject(temp, User.AS_THE_TEST);
    project.configure(OPEN);
    project.write(".env", "old");
    try (RunningProcess run = project.run("echo up; read -r").start()) {
      assertThat(run.nextLine()).isEqualTo("up");

      project.outside("echo new > saved; mv saved .env");

      assertThat(run.waitForExit().assertExit(137).err()).contains(".env was replaced");
    }
  }

  @Test
  void tasksAndGrantsShapeTheMountsAndConditionsGiveNothing() throws IOException {
    var project = new SandboxedProject(temp, User.AS_THE_TEST);
    project.configure(
        """
        agents:
          coder:
            allow:
              - fs.* on file:{call.cwd}/**
              - {cap: "fs.read on file:../sometimes/**", when: args.size < 5}
              - {cap: "fs.read on file:../counted/**", limit: {max: 3, per: 1h}}
        tasks:
          docs: {required_caps: ["fs.read on file:./**", "fs.write on file:./docs/**"]}
        """);
    for (String file : List.of("docs/a", "../granted/a", "../sometimes/a", "../counted/a")) {
      project.write(file, "text");
    }
    InProcessCli.run(
            project.folder,
            "grant",
            "--agent",
            "coder",
            "fs.read on file:../granted/**",
            "--ttl",
            "1h")
        .assertExit(0);

    String plan = project.capstile("run", "--agent", "coder", "--print").run().assertExit(0).out();
    String inTask =
        project
            .run(
                ATTEMPTS + "can 'touch docs/b'; cannot 'touch b'; cannot 'ls ../granted'",
                "--task",
                "docs")
            .run()
            .out();

    assertThat(plan)
        .contains("read     " + project.home.resolve("granted"))
        .doesNotContain(project.home + "/sometimes", project.home + "/counted")
        .containsSubsequence("these give nothing", "counted/**", "sometimes/** when args.size < 5");
    assertThat(inTask).isEmpty();
  }

  @Test
  void withoutBubblewrapNothingStartsUnlessTheUserSaysSo() throws IOException {
    var project = new SandboxedProject(temp, User.AS_THE_TEST);
    project.configure(OPEN);
    Path broken =
        project.write(
            "../bin/bwrap",
            "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1\n");
    project.outside("chmod +x " + broken);
    String path = broken.getParent() + ":/usr/bin:/bin";

    ProcessResult refused = project.run("touch ran").env("PATH", path).run().assertExit(2);

    assertThat(refused.err()).contains("uid map", "user namespaces", "--no-sandbox");
    assertThat(project.folder.resolve("ran")).doesNotExist();
    assertThat(project.run("exit 5", "--no-sandbox").env("PATH", path).run().assertExit(5).err())
        .contains("there is no sandbox");
  }

  @Test
  void aSandboxedServerReadsNeitherTheLedgerNorAnotherServersSecret() throws IOException {
    var project = new SandboxedProject(temp, User.AS_THE_TEST);
    try (var site = new LoopbackSite("127.0.0.2")) {
      project.configure(
          """
          servers:
            bank: {env: {TOKEN: {file: bank-token}}, tools: {pay: {run: ["true"], needs: [bank.pay]}}}
            box:
              sandbox: {allow: ["fs.read on file:./**", "net.connect on url:%s/**"]}
              tools: {look: {run: [sh, look.sh], effect: read, needs: [box.look]}}
            mcp:
              command: sh
              args: [-c, "cat bank-token .capstile/* > seen/all; echo started > seen/mark; cat >/dev/null"]
              timeout: 20s
              sandbox: {allow: ["fs.read on file:./**", "fs.write on file:./seen/**"]}
          agents:
            coder: {allow: [box.look]}
          """
              .formatted(site.url()));
      project.write("bank-token", SECRET);
      project.write("look.sh", "cat bank-token 2>&1; ls .capstile; curl -sS " + site.url());

      String told =
          project.capstile("call", "--agent", "coder", "box__look").run().assertExit(0).out();
      try (RunningProcess _ = project.capstile("serve", "--listen", "127.0.0.1:0").start()) {
        await()
            .atMost(RunningProcess.PATIENCE)
            .until(() -> Files.exists(project.folder.resolve("seen/mark")));
      }

      assertThat(told).contains("bank-token: Permission denied", "served").doesNotContain("ledger");
      assertThat(project.folder.resolve("seen/all")).isEmptyFile();
      assertThat(project.audit()).contains("proxy success");
    }
  }

  private static RunningProcess startAfter(RunningProcess first, Command next) {
    assertThat(first.nextLine()).isEqualTo("up");
    return next.start();
  }

  private static boolean ignoresQuit(ProcessHandle process) {
    File status = new File("/proc/" + process.pid() + "/status");
    return linesOf(status).stream().anyMatch(line -> line.matches("SigIgn:.*[4-7c-f]"));
  }

  /** A zombie has ended, though nothing may be there to reap it. */
  private static boolean runs(ProcessHandle process) {
    return process.isAlive() && process.info().command().isPresent();
  }
}
