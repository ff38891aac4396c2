package dev.capstile.gateway.upstream.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.call.Call;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.mcp.Era;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.mcp.ServerCaller;
import dev.capstile.gateway.process.LaunchCommand;
import dev.capstile.gateway.rpc.LineTransport;
import dev.capstile.gateway.rpc.RpcHandler;
import dev.capstile.gateway.rpc.Transport;
import dev.capstile.gateway.upstream.StubClient;
import dev.capstile.gateway.upstream.setting.HeldCredentials;
import dev.capstile.internal.call.Cancellation;
import dev.capstile.internal.call.Traceparent;
import dev.capstile.internal.json.MemoryBudget;
import dev.capstile.internal.tool.ToolInvocation;
import dev.capstile.internal.tool.ToolReply;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A server that asks and fails at once. The thread that answers it is held back until after. */
@Timeout(60)
class ServerMessageRouterTest {
  private static final String QUESTION = "{'jsonrpc':'2.0','id':'q','method':'elicitation/create'}";
  private static final ServerRunSettings SETTINGS =
      new ServerRunSettings(
          "s",
          new ProgramAddress(
              new LaunchCommand("never-started", List.of(), Map.of(), Path.of(""), List.of())),
          List.of(),
          false,
          8,
          false);

  private final CountDownLatch mayAnswer = new CountDownLatch(1);
  private Pipe.SinkChannel toGateway;
  private BufferedReader fromGateway;
  private McpConnection connection;
  private Thread reader;

  private record OpenLink(Transport transport) implements ServerAddress.Link {
    @Override
    public boolean isOpen() {
      return true;
    }

    @Override
    public OptionalInt exitStatus() {
      return OptionalInt.empty();
    }

    @Override
    public void close() {}
  }

  @BeforeEach
  void connect() throws IOException {
    Pipe in = Pipe.open();
    Pipe out = Pipe.open();
    toGateway = in.sink();
    fromGateway = new BufferedReader(Channels.newReader(out.source(), UTF_8));
    var link =
        new OpenLink(
            new LineTransport(
                Channels.newInputStream(in.source()), Channels.newOutputStream(out.sink())));
    connection =
        new McpConnection(
            SETTINGS, new HeldCredentials(), ServerCaller.anyone(), link, _ -> {}, (_, _) -> {});
    reader = Thread.startVirtualThread(() -> connection.peer().serve(held(connection.router())));
  }

  @AfterEach
  void disconnect() throws Exception {
    mayAnswer.countDown();
    toGateway.close();
    reader.join();
    fromGateway.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        QUESTION,
        "{'jsonrpc':'2.0','id':'q','method':'roots/list'}",
        "{'jsonrpc':'2.0','id':'q','method':'elicitation/create','params':{'n':NaN}}"
      })
  void aWriteThatAsksAndFailsAtOnceMayHaveRun(String question) throws IOException {
    assertThat(failAfter(question, write("a"))).isInstanceOf(ToolReply.Failed.class);
  }

  @Test
  void aPingDoesNotShowThatAWriteHasBegun() throws IOException {
    assertThat(failAfter("{'jsonrpc':'2.0','id':'q','method':'ping'}", write("a")))
        .isInstanceOf(ToolReply.NotReached.class);
  }

  @Test
  void aQuestionDoesNotReachACallerWhoCameAfterIt() throws IOException {
    StubClient later = StubClient.askable(Era.STATEFUL);
    failAfter(QUESTION, write("a"));
    write("b", later);

    mayAnswer.countDown();

    assertThat(fromGateway.readLine()).contains("\"id\":\"q\"");
    assertThat(later.heard()).isEmpty();
  }

  private SentRound write(String agent) throws IOException {
    return write(agent, StubClient.askable(Era.STATEFUL));
  }

  private SentRound write(String agent, StubClient client) throws IOException {
    var invocation =
        new ToolInvocation(
            agent,
            null,
            Call.of("pay", Map.of()),
            new Cancellation(),
            client,
            false,
            false,
            Traceparent.STAND_IN,
            MemoryBudget.HEAP.none(agent));
    var request =
        new UpstreamRequest(
            Mcp.CALL_TOOL, JsonTrees.object(), invocation, true, Duration.ofMinutes(1), 1024);
    SentRound sent = connection.router().send(request, request.params());
    assertThat(fromGateway.readLine()).contains(Mcp.CALL_TOOL);
    return sent;
  }

  /** The error is one that by itself would prove that nothing ran. */
  private ToolReply failAfter(String message, SentRound sent) throws IOException {
    String error =
        "{'jsonrpc':'2.0','id':%d,'error':{'code':-32602,'message':'no'}}"
            .formatted(sent.request().id());
    toGateway.write(UTF_8.encode((message + "\n" + error + "\n").replace('\'', '"')));
    return new McpResponseReader(SETTINGS, sent.forwarded(), connection)
        .of(sent.await().orElseThrow(), sent.hasBegun());
  }

  /** The same handler, whose answers wait for {@link #mayAnswer}. */
  private RpcHandler held(RpcHandler handler) {
    return (RpcHandler)
        Proxy.newProxyInstance(
            RpcHandler.class.getClassLoader(),
            new Class<?>[] {RpcHandler.class},
            (_, method, args) -> {
              if (method.getName().equals("reply")) {
                mayAnswer.await();
              }
              Object result = method.invoke(handler, args);
              return result instanceof RpcHandler next ? held(next) : result;
            });
  }
}
