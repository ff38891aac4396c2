package dev.capstile.e2e.writes;

import dev.capstile.e2e.mcp.BareCall;
import dev.capstile.e2e.support.InProcessCli;
import dev.capstile.e2e.support.McpClient;
import dev.capstile.e2e.support.RecordingService;
import dev.capstile.e2e.support.ServeProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;

/**
 * A folder whose gateways guard one write, {@code pay}. The tool ignores idempotency keys: every
 * request that reaches it is a payment, unless a test has it lose one.
 */
final class PaymentFixture implements AutoCloseable {
  /** How often an invoice named {@code limited-*} may be paid. */
  static final int LIMIT = 2;

  /**
   * One effect at the tool.
   *
   * @param receipt the {@code toolCallId} of the attempt that made it, which the tool answers with
   */
  record Payment(String key, String receipt) {}

  /** What the tool does between paying and answering. */
  interface Delay {
    void after(Payment payment) throws InterruptedException;
  }

  private final Path folder;
  private final RecordingService tool;
  private final String token;
  private final Set<String> paid = ConcurrentHashMap.newKeySet();
  private final Set<String> lost = ConcurrentHashMap.newKeySet();

  /** The settings are further sections of the configuration. */
  PaymentFixture(Path folder, String settings, Delay delay) throws IOException {
    this.folder = folder;
    tool =
        RecordingService.start(
            request -> {
              Payment payment = payment(request);
              paid.add(payment.receipt());
              delay.after(payment);
              return RecordingService.Response.ok(Map.of("receipt", payment.receipt()));
            });
    Files.writeString(
        folder.resolve("capstile.yaml"),
        """
        version: 1
        servers:
          bank:
            endpoint: %s
            timeout: 2m
            tools:
              pay:
                effect: write
                needs:
                  - bank.pay on invoice:{invoice}
        agents:
          clerk:
            allow:
              - bank.pay on invoice:*
              - {cap: bank.pay on invoice:limited-*, limit: %d per day for each resource}
            ask:
              - bank.pay on invoice:large-*
        %s
        """
            .formatted(tool.url(), LIMIT, settings));
    token = ServeProcess.token(folder, "--agent", "clerk");
  }

  /** Makes one attempt to pay the invoice that is named like its idempotency key. */
  ServeProcess.Answer pay(ServeProcess gateway, String key)
      throws IOException, InterruptedException {
    return pay(gateway, key, key);
  }

  ServeProcess.Answer pay(ServeProcess gateway, String invoice, String key)
      throws IOException, InterruptedException {
    return pay(gateway, invoice, key, UUID.randomUUID().toString());
  }

  ServeProcess.Answer pay(ServeProcess gateway, String invoice, String key, String toolCallId)
      throws IOException, InterruptedException {
    return gateway.call(
        token,
        Map.of(
            "toolName", "bank__pay",
            "args", Map.of("invoice", invoice),
            "idempotencyKey", key,
            "toolCallId", toolCallId,
            "actorId", "user-1",
            "workspaceId", "shop",
            "sessionId", "session-1",
            "runId", "run-1",
            "traceId", "trace-1"));
  }

  /** Makes one attempt with no key, and returns the gate's answer. */
  JsonNode payOverMcp(ServeProcess gateway, String invoice, String toolCallId) throws IOException {
    Map<String, String> fields =
        Map.of("toolCallId", toolCallId, "sessionId", "session-1", "runId", "run-1");
    JsonNode response =
        new BareCall(1, "bank__pay", Map.of("invoice", invoice), fields).postTo(gateway, token);
    return response.has("result") ? McpClient.outcome(response.get("result")) : response;
  }

  /** Takes back a request that the tool will not answer, as if it had never arrived. */
  void lose(Payment payment) {
    lost.add(payment.receipt());
  }

  boolean hasPaid(String receipt) {
    return paid.contains(receipt) && !lost.contains(receipt);
  }

  List<Payment> payments() {
    return tool.received().stream()
        .map(PaymentFixture::payment)
        .filter(payment -> !lost.contains(payment.receipt()))
        .toList();
  }

  /** The lines of {@code capstile audit --json}. */
  List<JsonNode> audit() {
    return InProcessCli.audit(folder);
  }

  boolean chainVerifies() {
    return InProcessCli.run(folder, "audit", "verify").exitCode() == 0;
  }

  /** Of an answer or a line of the audit. */
  static String outcome(JsonNode call) {
    return call.path("outcome").asString("");
  }

  /** Empty if the answer has none. */
  static String reason(JsonNode answer) {
    return answer.path("reason").asString("");
  }

  /** Empty if the answer has none. */
  static String receipt(JsonNode answer) {
    return answer.path("result").path("receipt").asString("");
  }

  private static Payment payment(RecordingService.Received request) {
    JsonNode call = request.body();
    return new Payment(
        call.path("args").path("invoice").asString(), call.path("toolCallId").asString());
  }

  @Override
  public void close() {
    tool.close();
  }
}
