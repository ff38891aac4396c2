package dev.capstile.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * What {@code ./capstile run} costs under the policy that {@code init --for} writes. Run it from
 * the root of the checkout; the first warm-up round builds the program if need be.
 */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2)
@Measurement(iterations = 21)
@Fork(1)
@SuppressWarnings("NullAway.Init") // JMH calls the setup methods first.
public class SandboxBenchmark {
  private static final String POLICY =
      """
      version: 1
      agents:
        coder:
          roles: [builtin:coding, builtin:no-secrets, builtin:toolchains, builtin:claude-code]
      """;

  private static final String EVENT =
      """
      {"hook_event_name": "PreToolUse", "session_id": "s", "tool_use_id": "@ID@", \
      "tool_name": "Bash", "tool_input": {"command": "git status && npm test 2>&1 | tail"}}
      """;

  /** From starting {@code run} to the program's first line, with 100,000 files to search. */
  @Benchmark
  public String start(LargeProject project) throws IOException {
    project.run = run(project.folder, "echo started");
    return expect("started", project.run);
  }

  /** One hook as a client starts it: a shell, the hook's program, the gate, and a commit. */
  @Benchmark
  public String hook(Session session) throws IOException {
    session
        .run
        .getOutputStream()
        .write(EVENT.replace("@ID@", "t" + session.calls++).getBytes(UTF_8));
    session.run.getOutputStream().flush();
    return expect("0", session.run);
  }

  /** 5,000 folders of 20 files. None is a package folder, which would not be searched. */
  @State(Scope.Thread)
  public static class LargeProject {
    private Path folder;
    private Process run;

    @Setup
    public void make() throws IOException {
      folder = project();
      for (int i = 0; i < 5000; i++) {
        Path part = Files.createDirectories(folder.resolve("module" + i / 100).resolve("part" + i));
        for (int file = 0; file < 20; file++) {
          Files.createFile(
              part.resolve(i % 500 == 0 && file == 0 ? ".env" : "File" + file + ".js"));
        }
      }
    }

    @TearDown(Level.Iteration)
    public void awaitEnd() throws InterruptedException {
      run.waitFor();
    }

    @TearDown
    public void remove() throws IOException {
      Folders.makeEmpty(folder);
      Files.delete(folder);
    }
  }

  /** A sandbox in which a shell runs the hook for each line of its input. */
  @State(Scope.Thread)
  public static class Session {
    private Path folder;
    private Process run;
    private int calls;

    @Setup
    public void start() throws IOException {
      folder = project();
      String hook = "/run/capstile/capstile hook --client claude-code";
      run =
          run(
              folder,
              "echo started; while read -r e; do echo \"$e\" | sh -c '"
                  + hook
                  + "'; echo $?; done");
      expect("started", run);
    }

    @TearDown
    public void end() throws IOException, InterruptedException {
      run.getOutputStream().close();
      run.waitFor();
      Folders.makeEmpty(folder);
      Files.delete(folder);
    }
  }

  private static Path project() throws IOException {
    Path folder = Files.createTempDirectory("capstile-bench");
    Files.writeString(folder.resolve("capstile.yaml"), POLICY);
    return folder;
  }

  private static Process run(Path project, String script) throws IOException {
    String launcher = Path.of("capstile").toAbsolutePath().toString();
    return new ProcessBuilder(launcher, "run", "--agent", "coder", "--", "sh", "-c", script)
        .directory(project.toFile())
        .redirectError(Redirect.INHERIT)
        .start();
  }

  private static String expect(String wanted, Process run) throws IOException {
    String line = run.inputReader(UTF_8).readLine();
    if (!wanted.equals(line)) {
      throw new IllegalStateException("expected " + wanted + ", and got " + line);
    }
    return wanted;
  }
}
