package dev.capstile.e2e.frameworks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.Caller;
import dev.capstile.call.Call;
import dev.capstile.langchain4j.LangChain4jTools;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.tool.ToolProvider;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;

/** A LangChain4j AI service, which runs the calls of one answer in parallel. */
public final class LangChain4jLoop implements ToolLoop {
  interface Service {
    String ask(@UserMessage String prompt, InvocationParameters parameters);

    TokenStream stream(@UserMessage String prompt, InvocationParameters parameters);

    CompletableFuture<String> askLater(@UserMessage String prompt, InvocationParameters parameters);
  }

  final Service service;

  public LangChain4jLoop(ToolProvider tools) {
    var model = new LangChain4jModel();
    service =
        AiServices.builder(Service.class)
            .chatModel(model)
            .streamingChatModel(model.streaming())
            .toolProvider(tools)
            .executeToolsConcurrently()
            .build();
  }

  @Override
  public ModelScript play(
      ModelScript script, Mode mode, Caller caller, UnaryOperator<Call> contract) {
    var parameters =
        caller == null ? new InvocationParameters() : LangChain4jTools.context(caller, contract);
    parameters.put("app", "its own");
    String said =
        switch (mode) {
          case PLAIN -> service.ask(script.prompt, parameters);
          case STREAMING -> finish(service.stream(script.prompt, parameters));
        };
    assertThat(said).isEqualTo("done");
    return script;
  }

  private static String finish(TokenStream stream) {
    var said = new CompletableFuture<String>();
    stream
        .onCompleteResponse(response -> said.complete(response.aiMessage().text()))
        .onError(said::completeExceptionally)
        .start();
    return said.orTimeout(1, TimeUnit.MINUTES).join();
  }
}
