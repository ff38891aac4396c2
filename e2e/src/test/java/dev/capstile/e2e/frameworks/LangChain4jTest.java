package dev.capstile.e2e.frameworks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.Writes;
import dev.capstile.call.Field;
import dev.capstile.call.Outcome;
import dev.capstile.langchain4j.LangChain4jTools;
import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.agent.tool.ToolSpecifications;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.mcp.McpToolProvider;
import dev.langchain4j.mcp.client.DefaultMcpClient;
import dev.langchain4j.mcp.client.McpClient;
import dev.langchain4j.mcp.client.transport.http.StreamableHttpMcpTransport;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolProvider;
import dev.langchain4j.service.tool.ToolProviderResult;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import reactor.core.publisher.Mono;

class LangChain4jTest extends AdapterContract {
  @Override
  Optional<Outcome> carryOut(String approvalId, Object tools) {
    return LangChain4jTools.gate(harness, tools).carryOut(approvalId, new InvocationParameters());
  }

  @Override
  LangChain4jLoop gate(Object... tools) {
    return new LangChain4jLoop(LangChain4jTools.gate(harness, tools));
  }

  @Override
  Object provider() {
    return providing(
        ToolSpecification.builder().name("provided").build(), (request, _) -> request.arguments());
  }

  @Override
  Object mcpProvider(PayServer server) {
    return McpToolProvider.builder().mcpClients(client(server, null)).build();
  }

  @Test
  void aTimeoutIsUnknownWhateverItsTextAndHoweverTheToolIsWrapped() throws Exception {
    try (var server = new PayServer(PayServer.Trouble.SILENCE)) {
      ToolProvider tools =
          McpToolProvider.builder()
              .mcpClients(client(server, "Zu spät"))
              .toolWrapper(inner -> (request, memory) -> inner.execute(request, memory))
              .build();

      assertThat(gate(tools).play(ModelScript.of("pay", "{}"), ANN).text()).contains("\"unknown\"");
    }
  }

  @ParameterizedTest
  @EnumSource
  void parallelCallsEachGetTheirOwnContractWithTheModelsId(ToolLoop.Mode mode) {
    var bothInside = new CyclicBarrier(2);
    shop.meanwhile = () -> bothInside.await(1, TimeUnit.MINUTES);

    loop.play(
        new ModelScript(
            ModelScript.asked("id-a", "note", "{'title':'a'}"),
            ModelScript.asked("id-b", "note", "{'title':'b'}")),
        mode,
        ANN,
        call -> call);

    assertThat(shop.contracts)
        .map(call -> call.get(Field.TOOL_CALL_ID) + call.args())
        .containsExactlyInAnyOrder("id-a{title=a}", "id-b{title=b}");
    assertThat(audit("toolCallId")).containsExactlyInAnyOrder("id-a", "id-b");
  }

  @Test
  void aNonBlockingServiceIsGatedToo() {
    var script =
        new ModelScript(
            ModelScript.asked("a", "refund", "{'order':1}"),
            ModelScript.asked("b", "refund", "{'order':9}"));

    gate(shop).service.askLater(script.prompt, LangChain4jTools.context(ANN)).join();

    assertThat(shop.done).containsExactly("refund 1");
    assertThat(script.heard.get(1)).contains("out_of_scope");
  }

  @Test
  void anExceptionThatAHandMadeExecutorSwallowsIsStillUnknown() throws Exception {
    Method refund = ShopTools.class.getDeclaredMethod("refund", long.class);
    shop.meanwhile =
        () -> {
          throw new IOException("the password is hunter2");
        };

    ModelScript script =
        gate(providing(
                ToolSpecifications.toolSpecificationFrom(refund),
                new DefaultToolExecutor(shop, refund)))
            .play(ModelScript.of("refund", "{'order':1}"), ANN);

    assertThat(script.text()).contains("\"unknown\"").doesNotContain("hunter2");
  }

  @Test
  void argumentsThatCannotBeBoundLeaveNoDoubt() {
    assertThat(
            gate(new Till()).play(ModelScript.of("weigh", "{'order':1,'kilos':1e99}"), ANN).text())
        .contains("\"error\"", "do not fit");
  }

  @Test
  void aMethodThatReturnsAFutureIsOverOnlyWhenThatIs() {
    assertThat(gate(new Till()).play(ModelScript.of("refundLater", "{'order':1}"), ANN).text())
        .contains("\"unknown\"");
  }

  @Test
  void aWriteWhoseResultIsNotAwaitedIsRefusedAtOnce() {
    assertThatThrownBy(() -> gate(new Queued())).hasMessageContaining("ship returns a Future");
    assertThatThrownBy(() -> gate(new Reactive())).hasMessageContaining("ship returns a Mono");
  }

  static final class Queued {
    @Tool
    Future<String> ship() {
      return new FutureTask<>(() -> "shipped");
    }
  }

  static final class Reactive {
    @Tool
    @Writes("shop.ship")
    Mono<String> ship() {
      return Mono.never();
    }
  }

  static final class Till {
    @Tool
    @Writes("shop.refund on order:{order}")
    void weigh(@P(name = "order") long id, float kilos) {}

    @Tool
    @Writes("shop.refund on order:{order}")
    CompletableFuture<String> refundLater(long order) {
      return CompletableFuture.failedFuture(new IOException());
    }
  }

  private static McpClient client(PayServer server, String timeoutText) {
    McpClient client =
        DefaultMcpClient.builder()
            .transport(StreamableHttpMcpTransport.builder().url(server.url() + "/mcp").build())
            .toolExecutionTimeout(server.timeout())
            .toolExecutionTimeoutErrorMessage(timeoutText)
            .build();
    server.closeWith(client);
    return client;
  }

  private static ToolProvider providing(ToolSpecification specification, ToolExecutor executor) {
    return _ -> ToolProviderResult.builder().add(specification, executor).build();
  }
}
