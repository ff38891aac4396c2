package dev.capstile.bench.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.capstile.bench.Folders;
import dev.capstile.bench.history.LedgerGenerator;
import dev.capstile.bench.load.GatewayProcess.Setup;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;

/** The servers of one benchmark. Each has a folder, which stays until the next benchmark. */
final class BenchmarkServers implements AutoCloseable {
  /** Not the system's temporary folder, which may be in memory, where a sync costs nothing. */
  static final Path HOME = Path.of("bench/target/load").toAbsolutePath();

  final Wrk wrk;
  final SlowEndpoint slowEndpoint;

  private final Deque<Runnable> endings = new ArrayDeque<>();
  private final ServerProcess endpoint;

  BenchmarkServers() throws IOException, InterruptedException {
    Folders.makeEmpty(HOME);
    Files.writeString(HOME.resolve("server.mjs"), resource("server.mjs"));
    wrk = new Wrk(Files.writeString(HOME.resolve("calls.lua"), resource("calls.lua")));
    endpoint = own(Nginx.endpoint(folder("endpoint"))).server();
    slowEndpoint = new SlowEndpoint();
    endings.push(slowEndpoint::close);
  }

  static String resource(String name) throws IOException {
    try (InputStream in = requireNonNull(BenchmarkServers.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  ServerUnderLoad nginx() throws IOException, InterruptedException {
    return own(Nginx.proxy(folder("nginx"), endpoint));
  }

  ServerUnderLoad mcpProxy() throws IOException, InterruptedException {
    return own(McpProxy.start(folder("mcp-proxy")));
  }

  /** A gateway on a new SQLite ledger. */
  ServerUnderLoad gateway() throws IOException, InterruptedException {
    return onSqlite(folder("new"), Setup.PLAIN);
  }

  /** The same for an agent whose session is untrusted, and knows the target of its writes. */
  ServerUnderLoad gatewayWithSessions() throws IOException, InterruptedException {
    ServerUnderLoad gateway = onSqlite(folder("sessions"), Setup.SESSIONS);
    wrk.run(gateway, CallKind.WRITE, 1, 0);
    return gateway;
  }

  ServerUnderLoad gatewayToSoak() throws IOException, InterruptedException {
    return onSqlite(folder("soak"), Setup.SOAK);
  }

  HookSessions hooks() throws IOException {
    return new HookSessions(folder("hooks"));
  }

  /** A gateway on a SQLite ledger that holds so many calls. */
  ServerUnderLoad gatewayAfter(int calls) throws IOException, InterruptedException {
    Path folder = folder("stored");
    LedgerGenerator.copy(calls, folder.resolve("ledger.db"));
    return onSqlite(folder, Setup.PLAIN);
  }

  /** A gateway on a throwaway cluster. */
  ServerUnderLoad gatewayOnPostgres() throws IOException, InterruptedException {
    Process cluster = new ProcessBuilder(".ci/postgres").redirectError(Redirect.INHERIT).start();
    endings.push(() -> Programs.end(cluster));
    String url = cluster.inputReader(UTF_8).readLine();
    if (url == null) {
      throw new BenchmarkFailure(
          "PostgreSQL did not start; on Debian: sudo apt install postgresql");
    }
    return start(folder("postgres"), url, Setup.PLAIN);
  }

  @Override
  public void close() {
    endings.forEach(Runnable::run);
  }

  private ServerUnderLoad onSqlite(Path folder, Setup setup)
      throws IOException, InterruptedException {
    return start(folder, "jdbc:sqlite:" + folder.resolve("ledger.db"), setup);
  }

  private ServerUnderLoad start(Path folder, String store, Setup setup)
      throws IOException, InterruptedException {
    return own(new GatewayProcess(folder, store, endpoint.uri("/"), slowEndpoint.uri(), setup));
  }

  private ServerUnderLoad own(ServerUnderLoad subject) {
    endings.push(subject.server()::close);
    return subject;
  }

  private static Path folder(String name) throws IOException {
    return Files.createDirectory(HOME.resolve(name));
  }
}
