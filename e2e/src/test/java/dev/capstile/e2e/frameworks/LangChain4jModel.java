package dev.capstile.e2e.frameworks;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.CompleteToolCall;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Plays the {@link ModelScript} that the prompt names. */
final class LangChain4jModel implements ChatModel {
  @Override
  public ChatResponse doChat(ChatRequest request) {
    ModelScript script =
        ModelScript.forPrompt(((UserMessage) request.messages().getFirst()).singleText());
    script.offered = request.toolSpecifications().stream().map(ToolSpecification::name).toList();
    script.heard =
        request.messages().stream()
            .filter(ToolExecutionResultMessage.class::isInstance)
            .map(result -> ((ToolExecutionResultMessage) result).text())
            .toList();
    List<ToolExecutionRequest> calls =
        script.calls.stream()
            .map(
                call ->
                    ToolExecutionRequest.builder()
                        .id(call.id())
                        .name(call.tool())
                        .arguments(call.arguments())
                        .build())
            .toList();
    boolean over = script.heard.size() == calls.size();
    return ChatResponse.builder()
        .aiMessage(over ? AiMessage.from("done") : AiMessage.from(calls))
        .build();
  }

  @Override
  public CompletableFuture<ChatResponse> doChatAsync(ChatRequest request) {
    return CompletableFuture.supplyAsync(() -> doChat(request), Thread::startVirtualThread);
  }

  /** The same model, answering on another thread. */
  StreamingChatModel streaming() {
    return new StreamingChatModel() {
      @Override
      public void doChat(ChatRequest request, StreamingChatResponseHandler handler) {
        var _ =
            doChatAsync(request)
                .thenAccept(response -> tell(handler, response))
                .whenComplete(
                    (_, failure) -> Optional.ofNullable(failure).ifPresent(handler::onError));
      }
    };
  }

  /** As real models do, it announces each call before the whole answer. */
  private static void tell(StreamingChatResponseHandler handler, ChatResponse response) {
    List<ToolExecutionRequest> calls = response.aiMessage().toolExecutionRequests();
    for (int i = 0; i < calls.size(); i++) {
      handler.onCompleteToolCall(new CompleteToolCall(i, calls.get(i)));
    }
    handler.onCompleteResponse(response);
  }
}
