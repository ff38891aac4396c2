package dev.capstile.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.call.Outcome;
import dev.capstile.e2e.support.Checkout;
import dev.capstile.e2e.support.Node;
import dev.capstile.e2e.support.ProcessResult;
import dev.capstile.e2e.support.RunningProcess;
import dev.capstile.internal.operations.Operator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The console in Chromium. The steps are in {@code e2e/src/test/node/console.js}. */
class BrowserTest {
  @Test
  void anOperatorSignsInByLinkApprovesAWaitingCallAndSeesItRun(@TempDir Path folder)
      throws IOException {
    Node.installed("playwright-core");
    Path chromium = Node.onPath("chromium");
    String markup = "<img src=x onerror=alert(1)><script>alert(2)</script>";
    try (var shop = new ConsoleFixture(folder)) {
      Map<String, Object> args = Map.of("order", "7", "amount", 500, "note", markup + "\u202e");
      var call =
          CompletableFuture.supplyAsync(
              () -> shop.call("shop__refund", args, RunningProcess.PATIENCE),
              Thread::startVirtualThread);

      ProcessResult browser =
          Node.command(
                  Checkout.file("e2e/src/test/node/console.js"),
                  List.of(
                      chromium.toString(),
                      shop.gate.http().signInLink(shop.door, new Operator("ana"))))
              .run()
              .assertExit(0);

      assertThat(browser.out()).contains("\"" + markup + "\\u202e\"");
      assertThat(call.join()).isInstanceOf(Outcome.Success.class);
      assertThat(shop.refundsOn("7")).isOne();
      assertThat(shop.causers("approval_granted")).containsExactly("ana");
    }
  }
}
