package dev.capstile.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.call.Outcome;
import dev.capstile.e2e.support.Checkout;
import dev.capstile.e2e.support.Node;
import dev.capstile.e2e.support.RunningProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Chromium and a real OpenID provider. The steps are in {@code console-issuer.js}. */
@Tag("process")
class IssuerSignInTest {
  @Test
  void theIssuersGroupsDecideWhoSignsInAndWhoApproves(@TempDir Path folder) throws IOException {
    Node.installed("playwright-core");
    Node.installed("oidc-provider");
    Node.require(22);
    List<String> chromium = List.of(Node.onPath("chromium").toString());
    String signIn =
        "sign_in: {issuer: 'URL', client_id: console, client_secret: a secret+, roles: {viewer: staff, approver: finance}}, ";

    try (RunningProcess script =
            Node.command(Checkout.file("e2e/src/test/node/console-issuer.js"), chromium).start();
        var shop =
            new ConsoleFixture(
                folder, ConsoleFixture.TELLER, signIn.replace("URL", script.nextLine()))) {
      script.sendLine(
          shop.door.url() + " " + ((Outcome.Pending) shop.refundFor("ana")).approvalId());
      script.closeInput();
      script.waitForExit().assertExit(0);

      assertThat(shop.causers("operator_session_created")).containsExactly("ana", "fay");
      assertThat(shop.causers("operator_refused")).containsExactly("ana");
      assertThat(shop.causers("approval_granted")).containsExactly("fay");
      assertThat(shop.refundFor("ana")).isInstanceOf(Outcome.Success.class);
    }
  }
}
