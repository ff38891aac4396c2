package dev.capstile.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.e2e.support.Checkout;
import dev.capstile.e2e.support.Command;
import dev.capstile.e2e.support.Node;
import dev.capstile.e2e.support.RunningProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the programs of {@code examples/clients} against a gateway. */
@Tag("process")
class ClientExamplesTest {
  @TempDir Path folder;
  private ConsoleFixture shop;

  @BeforeEach
  void open() throws IOException {
    shop = new ConsoleFixture(folder);
  }

  @AfterEach
  void close() {
    shop.close();
  }

  @Test
  void python() {
    handlesPendingAndUnknown(Node.onPath("python3"), Checkout.file("examples/clients/refund.py"));
  }

  @Test
  void typeScriptWithTypesMadeFromTheDescription() throws IOException {
    Node.require(24);
    for (String name : List.of("refund.ts", "package.json")) {
      Files.copy(Checkout.file("examples/clients").resolve(name), folder.resolve(name));
    }
    Files.writeString(
        folder.resolve("openapi.json"),
        ConsoleClient.stranger(shop.door.url()).get("/openapi.json").body());

    node(
        Node.installed("openapi-typescript").resolve("bin/cli.js"),
        "openapi.json",
        "-o",
        "capstile.ts");
    node(
        Node.installed("typescript").resolve("bin/tsc"),
        "--noEmit",
        "--strict",
        "--skipLibCheck",
        "--module",
        "nodenext",
        "--lib",
        "esnext",
        "--typeRoots",
        Node.installed("@types").toString(),
        "--types",
        "node",
        "refund.ts");

    // The type of an object that may hold nothing at all.
    assertThat(Files.readString(folder.resolve("capstile.ts")).lines())
        .noneMatch(line -> line.matches(" .*Record<string, never>.*"));
    handlesPendingAndUnknown(Node.executable(), folder.resolve("refund.ts"));
  }

  private void node(Path script, String... arguments) {
    Node.command(script, List.of(arguments)).in(folder).run().assertExit(0);
  }

  private void handlesPendingAndUnknown(Path interpreter, Path program) {
    String token =
        shop.run("token", "create", "--agent", "support", "--actor", "ana", "--workspace", "shop");
    Function<String, Command> refund =
        order ->
            Command.of(
                    List.of(
                        interpreter.toString(),
                        program.toString(),
                        order,
                        order.equals("7") ? "500" : "5"))
                .minimalEnv()
                .env("GATEWAY", shop.door.url())
                .env("TOKEN", token);

    try (RunningProcess waiting = refund.apply("7").start()) {
      shop.run("approve", waiting.nextLine().replace("waiting for ", ""));
      assertThat(waiting.nextLine()).isEqualTo("success \"refunded\"");
    }

    Command lost = refund.apply(ConsoleFixture.LOST_ORDER);
    String said = lost.run().assertExit(0).out();
    assertThat(said).startsWith("unknown");
    shop.run(
        "resolve", said.replaceFirst("(?s).*operator to resolve (\\S+).*", "$1"), "--happened");
    assertThat(lost.run().assertExit(0).out()).startsWith("replayed");
    assertThat(List.of(shop.refundsOn("7"), shop.refundsOn(ConsoleFixture.LOST_ORDER)))
        .containsOnly(1L);
  }
}
