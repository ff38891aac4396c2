package dev.capstile.e2e.frameworks;

import java.util.List;
import java.util.stream.Stream;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.tool.ToolCallback;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Schedulers;

/** Plays the {@link ModelScript} that the prompt names. */
final class SpringModel implements ChatModel {
  @Override
  public ChatOptions getOptions() {
    return ToolCallingChatOptions.builder().build();
  }

  @Override
  public ChatResponse call(Prompt prompt) {
    ModelScript script = ModelScript.forPrompt(prompt.getUserMessage().getText());
    List<ToolCallback> tools = ((ToolCallingChatOptions) prompt.getOptions()).getToolCallbacks();
    script.offered =
        Stream.ofNullable(tools)
            .flatMap(List::stream)
            .map(tool -> tool.getToolDefinition().name())
            .toList();
    var message = AssistantMessage.builder().content("done");
    if (prompt.getInstructions().getLast() instanceof ToolResponseMessage results) {
      script.heard =
          results.getResponses().stream()
              .map(ToolResponseMessage.ToolResponse::responseData)
              .toList();
    } else {
      message.toolCalls(
          script.calls.stream()
              .map(
                  call ->
                      new AssistantMessage.ToolCall(
                          call.id(), "function", call.tool(), call.arguments()))
              .toList());
    }
    return new ChatResponse(List.of(new Generation(message.build())));
  }

  @Override
  public Flux<ChatResponse> stream(Prompt prompt) {
    return Flux.defer(() -> Flux.just(call(prompt))).subscribeOn(Schedulers.parallel());
  }
}
