package dev.capstile.e2e.frameworks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.Reads;
import dev.capstile.Writes;
import dev.capstile.call.Outcome;
import dev.capstile.internal.json.Json;
import dev.capstile.springai.SpringAiTools;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.mcp.SyncMcpToolCallbackProvider;
import org.springframework.ai.tool.ToolCallbackProvider;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.aop.framework.ProxyFactory;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

class SpringAiTest extends AdapterContract {
  private final AtomicReference<ToolContext> provided = new AtomicReference<>();

  @Override
  Optional<Outcome> carryOut(String approvalId, Object tools) {
    return SpringAiTools.gate(harness, tools).carryOut(approvalId, Map.of());
  }

  @Override
  ToolLoop gate(Object... tools) {
    SpringAiTools gated = SpringAiTools.gate(harness, tools);
    return new SpringLoop(caller -> caller == null ? gated : gated.usableBy(caller));
  }

  @Override
  Object provider() {
    return ToolCallbackProvider.from(
        FunctionToolCallback.builder(
                "provided",
                (Map<String, Object> args, ToolContext context) -> {
                  provided.set(context);
                  return args;
                })
            .inputType(Map.class)
            .build());
  }

  @Override
  Object mcpProvider(PayServer server) {
    McpSyncClient client =
        McpClient.sync(HttpClientStreamableHttpTransport.builder(server.url()).build())
            .requestTimeout(server.timeout())
            .build();
    server.closeWith(client);
    client.initialize();
    return SyncMcpToolCallbackProvider.builder().mcpClients(client).build();
  }

  @Test
  void aServersRequestToSignInReachesTheModelWithItsUrl() throws Exception {
    try (var server = new PayServer(PayServer.Trouble.SIGN_IN)) {
      assertThat(gate(mcpProvider(server)).play(ModelScript.of("pay", "{}"), ANN).text())
          .contains("https://shop.example/login");
    }
  }

  @Test
  void aToolsContextIsJsonWithTheContractAndWithoutTheCaller() {
    gate(provider()).play(ModelScript.of("provided", "{'order':1}"), ANN);

    JsonNode context = Json.MAPPER.valueToTree(provided.get().getContext());
    assertThat(context.propertyNames()).containsExactlyInAnyOrder("app", "dev.capstile/call");
    assertThat(context.path("dev.capstile/call").path("actorId").asString()).isEqualTo("ann");
  }

  @Test
  void aProxiedBeanKeepsItsAnnotations() {
    Object bean = new ProxyFactory(new Bean()).getProxy();

    assertThat(gate(bean).play(ModelScript.of("status", "{'order':7}"), ANN).text())
        .contains("denied_by_rule");
    assertThat(gate(bean).play(ModelScript.of("status", "{'order':1}"), ANN).text())
        .contains("sent");
  }

  @Test
  void aCallbackThatIsCalledWithNoContextIsBlocked() {
    assertThat(SpringAiTools.gate(harness, new Bean()).getToolCallbacks()[0].call("{\"order\":1}"))
        .contains("unauthenticated");
  }

  @Test
  void anArgumentThatSpringCannotConvertLeavesNoDoubtButTheMethodsOwnExceptionDoes() {
    ToolLoop loop = gate(new Shipping());

    assertThat(loop.play(ModelScript.of("book", "{'day':'31/12/2026'}"), ANN).text())
        .contains("do not fit the parameters of book");
    assertThat(loop.play(ModelScript.of("book", "{'day':'2026-12-31'}"), ANN).text())
        .contains("\"unknown\"");
  }

  @Test
  void aWriteThatEndsAfterItsMethodHasReturnedIsRefusedAtOnce() {
    assertThatThrownBy(() -> gate(new Promising()))
        .hasMessageContaining("ship returns a CompletableFuture");
    assertThatThrownBy(() -> gate(new Reactive())).hasMessageContaining("ship returns a Mono");
  }

  public static class Promising {
    @Tool
    public CompletableFuture<String> ship() {
      return new CompletableFuture<>();
    }
  }

  public static class Reactive {
    @Tool
    @Writes("shop.ship")
    public Mono<String> ship() {
      return Mono.never();
    }
  }

  public static class Shipping {
    @Tool
    @Writes("shop.ship")
    public LocalDate book(LocalDate day) {
      return Json.MAPPER.convertValue("after " + day, LocalDate.class);
    }
  }

  public static class Bean {
    @Tool
    @Reads("orders.read on order:{order}")
    public String status(long order) {
      return "sent";
    }
  }
}
