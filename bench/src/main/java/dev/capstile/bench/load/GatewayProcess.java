package dev.capstile.bench.load;

import dev.capstile.bench.Workload;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;

/** {@code ./capstile serve}, called with a token by an agent that holds 10,000 rules. */
final class GatewayProcess implements ServerUnderLoad {
  enum Setup {
    PLAIN,
    /** The agent has {@code after_untrusted}. */
    SESSIONS,
    /** The same in a small heap, and with a server in a sandbox. */
    SOAK
  }

  private static final String SMALL_HEAP = "-Xmx256m -XX:+ExitOnOutOfMemoryError";
  private static final int RULES = 10_000;
  private static final String COUNT =
      "SELECT outcome, count(*) FROM calls WHERE agent_id = 'bench' GROUP BY outcome";

  private final Map<String, Long> outcomes = new ConcurrentSkipListMap<>();
  private final Map<String, String> environment;
  private final Path folder;
  private final String store;
  private final String token;
  private final ServerProcess server;

  /**
   * Starts it.
   *
   * @param store the ledger's JDBC URL
   */
  GatewayProcess(Path folder, String store, URI endpoint, URI slowEndpoint, Setup setup)
      throws IOException, InterruptedException {
    Programs.find("node", "nodejs");
    this.folder = folder;
    this.store = store;
    this.environment = new HashMap<>();
    environment.put("BENCH_STORE", store.replaceFirst("^jdbc:sqlite:", ""));

    environment.put("BENCH_AFTER_UNTRUSTED", setup == Setup.PLAIN ? "allow" : "ask");
    environment.put("BENCH_ENDPOINT", endpoint.toString());
    environment.put("BENCH_SLOW_ENDPOINT", slowEndpoint.toString());
    environment.put("BENCH_SLOW_MILLIS", Long.toString(SlowEndpoint.DELAY.toMillis()));
    environment.put(
        "CAPSTILE_JAVA_OPTS",
        (setup == Setup.SOAK ? SMALL_HEAP : "")
            + " "
            + System.getenv().getOrDefault("CAPSTILE_JAVA_OPTS", ""));
    String moreServers = setup == Setup.SOAK ? BenchmarkServers.resource("sandboxed.yaml") : "";
    Files.writeString(
        folder.resolve("capstile.yaml"),
        BenchmarkServers.resource("capstile.yaml").replace("servers:\n", "servers:\n" + moreServers)
            + Workload.asYaml(RULES).indent(4));
    this.token =
        Programs.output(
            capstile("token", "create", "--agent=bench", "--actor=ann", "--workspace=acme"));
    int port = ServerProcess.freePort();
    this.server =
        ServerProcess.start(
            capstile("serve", "--listen=127.0.0.1:" + port), port, folder.resolve("log"));
  }

  @Override
  public ServerProcess server() {
    return server;
  }

  @Override
  public Map<String, String> headers() {
    return Map.of("Authorization", "Bearer " + token);
  }

  @Override
  public String expected(CallKind calls) {
    return "\"outcome\":\"" + calls.outcome + "\"";
  }

  @Override
  public void answered(CallKind calls, long count) {
    outcomes.merge(calls.outcome, count, Long::sum);
  }

  @Override
  public void checkRecord() throws SQLException {
    Map<String, Long> audited = new TreeMap<>();
    try (var connection = DriverManager.getConnection(store);
        var query = connection.prepareStatement(COUNT);
        var rows = query.executeQuery()) {
      while (rows.next()) {
        audited.put(rows.getString(1), rows.getLong(2));
      }
    }
    if (!audited.equals(outcomes)) {
      throw new BenchmarkFailure("the answers were " + outcomes + ", but the audit has " + audited);
    }
    System.out.printf(
        "The audit of '%s' has just the calls that were answered: %s%n",
        folder.getFileName(), audited);
  }

  private ProcessBuilder capstile(String... words) {
    List<String> command = new ArrayList<>(List.of("./capstile", "-c", folder + "/capstile.yaml"));
    command.addAll(List.of(words));
    var program = new ProcessBuilder(command);
    program.environment().putAll(environment);
    return program;
  }
}
