package example;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.http.HttpHeaders;
import tools.jackson.databind.json.JsonMapper;

class RefundAgentTest {
  private static final String CARD = "4111111111111111";
  private static final String REFUND = "/chat?text=refund+500+of+order+17+to+ann";

  @TempDir Path folder;
  private String port;

  @Test
  void aLargeRefundWaitsThroughARestartForFinanceAndIsPaidOnce() throws Exception {
    try (var application = start()) {
      assertThat(send("sam", "POST", REFUND).body())
          .contains("out_of_scope")
          .doesNotContain("total");
      assertThat(send("ann", "POST", REFUND).body())
          .contains("\"total\":500", "pending", "our finance team")
          .doesNotContain(CARD);
      assertThat(application.getBean(Shop.class).refunds()).isEmpty();
    }

    try (var application = start()) {
      var waiting = new JsonMapper().readTree(send("fay", "GET", "/approvals").body());
      assertThat(waiting).hasSize(1);
      String approve = "/approvals/" + waiting.get(0).get("approvalId").asString();
      Shop shop = application.getBean(Shop.class);

      assertThat(send("ann", "POST", approve).statusCode()).isEqualTo(403);
      assertThat(send("sam", "POST", approve).statusCode()).isEqualTo(403);
      assertThat(shop.refunds()).isEmpty();

      assertThat(send("fay", "POST", approve).body()).isEqualTo("success");
      assertThat(send("fay", "POST", approve).statusCode()).isEqualTo(404);
      assertThat(send("ann", "POST", REFUND).body())
          .contains("replayed", "\"amount\":500")
          .doesNotContain(CARD);
      assertThat(shop.refunds()).containsExactly(new Shop.Refund(17, 500, CARD));
    }
    assertThat(Files.readString(folder.resolve("ledger.db"), StandardCharsets.ISO_8859_1))
        .doesNotContain(CARD);
  }

  private ConfigurableApplicationContext start() {
    var application =
        SpringApplication.run(
            RefundAgent.class,
            "--server.port=0",
            "--capstile.ledger=" + folder.resolve("ledger.db"));
    port = application.getEnvironment().getProperty("local.server.port");
    return application;
  }

  private HttpResponse<String> send(String user, String method, String path) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
            .header("Authorization", "Basic " + HttpHeaders.encodeBasicAuth(user, user, null))
            .method(method, HttpRequest.BodyPublishers.noBody())
            .build();
    try (var client = HttpClient.newHttpClient()) {
      return client.send(request, HttpResponse.BodyHandlers.ofString());
    }
  }
}
