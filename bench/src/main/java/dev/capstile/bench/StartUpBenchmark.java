package dev.capstile.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The time from starting {@code ./capstile mcp} to its first reply, as an MCP client sees it, and
 * the time that {@code ./capstile hook} takes. Run it from the root of the checkout; the first
 * warm-up round builds the program if need be.
 */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2)
@Measurement(iterations = 21)
@Fork(1)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and tears down only after a round.
public class StartUpBenchmark {
  private static final String INITIALIZE =
      """
      {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"protocolVersion": \
      "2025-11-25", "capabilities": {}, "clientInfo": {"name": "benchmark", "version": "1"}}}
      """;

  private static final String BEFORE_TOOL =
      """
      {"hook_event_name": "PreToolUse", "session_id": "benchmark", "tool_name": "Bash",
       "tool_input": {"command": "cd src && npm test 2>&1 | tail -n 20"}}
      """;

  @Param("examples/filesystem/capstile.yaml")
  public String config;

  @Param("writer")
  public String agent;

  private Process gate;

  /** A project with the policy that {@code init --for} writes. */
  @State(Scope.Thread)
  public static class HookedProject {
    private final Path folder = Path.of("bench/target/hooked").toAbsolutePath();

    @Setup
    public void init() throws IOException, InterruptedException {
      Folders.makeEmpty(folder);
      run("", "init", "--for", "claude-code");
    }

    void run(String input, String... arguments) throws IOException, InterruptedException {
      var builder = new ProcessBuilder(Path.of("capstile").toAbsolutePath().toString());
      builder.command().addAll(List.of(arguments));
      builder.environment().put("CLAUDE_CONFIG_DIR", folder.resolve("home").toString());
      Process process = builder.directory(folder.toFile()).redirectErrorStream(true).start();
      try (OutputStream in = process.getOutputStream()) {
        in.write(input.getBytes(UTF_8));
      }
      String said = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.waitFor() != 0) {
        throw new IllegalStateException(arguments[0] + " failed: " + said);
      }
    }
  }

  /** A shell line is checked and its intent is committed, and the process has ended. */
  @Benchmark
  public void hook(HookedProject project) throws IOException, InterruptedException {
    project.run(BEFORE_TOOL, "hook", "--client", "claude-code", "--agent", "claude-code");
  }

  @Benchmark
  public String firstReply() throws IOException {
    gate =
        new ProcessBuilder("./capstile", "mcp", "--agent", agent, "-c", config)
            .redirectError(Redirect.INHERIT)
            .start();
    gate.getOutputStream().write(INITIALIZE.getBytes(UTF_8));
    gate.getOutputStream().flush();
    String reply = gate.inputReader(UTF_8).readLine();
    if (reply == null || Json.at(Json.parse(reply), "result") == null) {
      throw new IllegalStateException("initialize was answered with " + reply);
    }
    return reply;
  }

  @TearDown(Level.Iteration)
  public void endGate() throws IOException, InterruptedException {
    if (gate != null) {
      gate.getOutputStream().close();
      gate.waitFor();
    }
  }
}
