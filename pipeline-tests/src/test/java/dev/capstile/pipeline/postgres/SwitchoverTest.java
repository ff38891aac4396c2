package dev.capstile.pipeline.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.capstile.Agent;
import dev.capstile.Harness;
import dev.capstile.internal.config.StoreLocation;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.StoreException;
import dev.capstile.ledger.internal.postgres.NodesFixture;
import dev.capstile.ledger.internal.postgres.PostgresCluster;
import dev.capstile.ledger.internal.postgres.PostgresStore;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A node is not ready while it cannot write, and finds the server that can by itself. */
@Timeout(300)
@Tag("process")
class SwitchoverTest extends NodesFixture {
  private Process servers;

  @AfterEach
  void stopServers() throws IOException, InterruptedException {
    if (servers != null) {
      servers.getOutputStream().close();
      servers.waitFor();
    }
  }

  @Test
  void nodesFollowThePrimaryToAnotherServer() throws IOException {
    servers =
        new ProcessBuilder("../.ci/postgres")
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    String url = servers.inputReader(UTF_8).readLine();
    int standby = Integer.parseInt(tell("standby"));
    String both = url.replace("/postgres?", ",127.0.0.1:" + standby + "/postgres?");
    try (var balancer = new FaultyNetwork(StoreLocation.Postgres.parse(url, folder))) {
      List<Store> nodes =
          List.of(
              closedLater(PostgresStore.open(StoreLocation.Postgres.parse(both, folder))),
              closedLater(PostgresStore.open(balancer.location())));
      assertThat(send(nodes.getFirst(), "before")).isEqualTo("success");

      tell("demote");
      for (Store node : nodes) {
        assertThat(send(node, "meanwhile")).isEqualTo("store_unavailable");
        assertNotReady(node);
      }
      assertThatThrownBy(nodes.getLast().tokens()::all).isInstanceOf(StoreException.class);

      tell("promote");
      balancer.serverPort = standby;
      for (Store node : nodes) {
        awaitReady(node);
        assertThat(send(node, "before")).isEqualTo("replayed");
        assertThat(send(node, "after-" + nodes.indexOf(node))).isEqualTo("success");
        assertThat(node.findTampering()).isEmpty();
      }
      assertThat(paid).hasSize(3);
    }
  }

  @Test
  void aNodeIsNotReadyWhileOnlyEmptyCommitsSucceed() {
    Store node = node();
    PostgresCluster.edit(schema, "ALTER TABLE entries ADD CONSTRAINT shut CHECK (false) NOT VALID");
    assertThat(send(node, "k")).isEqualTo("store_unavailable");
    assertNotReady(node);

    PostgresCluster.edit(schema, "ALTER TABLE entries DROP CONSTRAINT shut");
    awaitReady(node);
  }

  private static void assertNotReady(Store node) {
    try {
      node.journal().run(transaction -> {});
    } catch (StoreException refused) {
      // Whether or not a commit with nothing in it succeeds, the node must not be ready.
    }
    assertThatThrownBy(node.journal()::requireWritable).isInstanceOf(StoreException.class);
  }

  private static void awaitReady(Store node) {
    await()
        .atMost(Duration.ofMinutes(1))
        .ignoreException(StoreException.class)
        .untilAsserted(node.journal()::requireWritable);
  }

  private String send(Store node, String key) {
    Harness harness =
        Harness.builder(node)
            .agent(Agent.named("clerk").allow("bank.pay on account:*"))
            .tool(pay(() -> {}))
            .build();
    return gist(harness.runTool(CLERK, payment("shop", key)));
  }

  private String tell(String command) throws IOException {
    servers.getOutputStream().write((command + "\n").getBytes(UTF_8));
    servers.getOutputStream().flush();
    return servers.inputReader(UTF_8).readLine();
  }
}
