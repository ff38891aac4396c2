package dev.capstile.e2e.console;

import dev.capstile.app.wiring.Installation;
import dev.capstile.app.wiring.RunningGate;
import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.call.Outcome;
import dev.capstile.e2e.support.InProcessCli;
import dev.capstile.e2e.support.RecordingService;
import dev.capstile.gateway.door.http.HttpDoor;
import dev.capstile.gateway.door.http.ListenAddress;
import dev.capstile.internal.approvals.ApprovalOptions;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.pipeline.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A gateway in this process, in front of a shop that counts its refunds. */
final class ConsoleFixture implements AutoCloseable {
  /** More configuration: the agent {@code teller}, whose refunds finance must approve. */
  static final String TELLER = "  teller: {ask: [{cap: shop.refund, approvers: [finance]}]}\n";

  /** The shop takes a refund on this order, and hangs up. */
  static final String LOST_ORDER = "13";

  private static final String CONFIGURATION =
      """
      version: 1
      serve: {origins: ["https://app.example"]}
      servers:
        shop:
          endpoint: URL
          tools:
            refund:
              needs: ["shop.refund on order:{order}"]
      agents:
        support:
          allow: ["shop.refund on order:*"]
          ask: [{cap: "shop.refund on order:*", when: args.amount > 100}]
        intern:
          mode: observe
      """;

  final Path folder;
  final RecordingService service = RecordingService.start(ConsoleFixture::answer);
  final RunningGate gate;
  final HttpDoor door;

  ConsoleFixture(Path folder) throws IOException {
    this(folder, "");
  }

  /** With more keys at the end of the configuration. */
  ConsoleFixture(Path folder, String more) throws IOException {
    this(folder, more, "");
  }

  /** With more keys under {@code serve} too, each followed by a comma. */
  ConsoleFixture(Path folder, String more, String serve) throws IOException {
    this(CONFIGURATION.replace("serve: {", "serve: {" + serve) + more, folder);
  }

  /** With a configuration of the test's own, in which {@code URL} stands for the shop's address. */
  ConsoleFixture(String configuration, Path folder) throws IOException {
    this.folder = folder;
    Files.writeString(folder.resolve("capstile.yaml"), configuration.replace("URL", service.url()));
    this.gate = start();
    this.door = gate.serve(ListenAddress.parse("0"));
  }

  /** A gateway on the same ledger. */
  RunningGate start() {
    return RunningGate.start(Installation.load(folder.resolve("capstile.yaml")));
  }

  String run(String... words) {
    return InProcessCli.run(folder, words).assertExit(0).out().strip();
  }

  /** Calls as the agent {@code support}, and waits this long for an approval. */
  Outcome call(String tool, Map<String, Object> args, Duration wait) {
    Call call = Call.of(tool, args).withKey(Json.write(args.get("order")));
    var caller = new Identity("support", Map.of(), null);
    return gate.gate()
        .run(Request.of(Door.CLI, caller, call).with(new ApprovalOptions(wait, null)))
        .outcome();
  }

  Outcome refund(String order, int amount) {
    return call("shop__refund", Map.of("order", order, "amount", amount), Duration.ZERO);
  }

  /** The teller's refund for a person, on the order that is named like them. */
  Outcome refundFor(String actor) {
    Identity caller = Identity.of("teller").bind(Field.ACTOR_ID, actor);
    return gate.gate()
        .run(Request.of(Door.CLI, caller, Call.of("shop__refund", Map.of("order", actor))))
        .outcome();
  }

  long refundsOn(String order) {
    return service.received().stream()
        .filter(call -> call.body().at("/args/order").asString().equals(order))
        .count();
  }

  /** Who caused each event of this type. */
  List<String> causers(String type) {
    return run("audit", "--events", "--json")
        .lines()
        .map(Json.MAPPER::readTree)
        .filter(event -> event.get("type").asString().equals(type))
        .map(event -> event.get("by").asString())
        .toList();
  }

  @Override
  public void close() {
    gate.close();
    service.close();
  }

  private static RecordingService.Response answer(RecordingService.Received call) {
    return call.body().at("/args/order").asString().equals(LOST_ORDER)
        ? RecordingService.Response.HANG_UP
        : RecordingService.Response.ok("refunded");
  }
}
