package example;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.stereotype.Component;

/** Stands in for a model: looks up an order, refunds it, and repeats all that the tools said. */
@Component
class ScriptedChatModel implements ChatModel {
  private static final Pattern WISH = Pattern.compile("refund (\\d+) of order (\\d+) to (\\w+)");

  @Override
  public ChatOptions getOptions() {
    return ToolCallingChatOptions.builder().build();
  }

  @Override
  public ChatResponse call(Prompt prompt) {
    Matcher wish = WISH.matcher(prompt.getUserMessage().getText());
    var answer = AssistantMessage.builder();
    if (prompt.getInstructions().getLast() instanceof ToolResponseMessage results) {
      answer.content(
          results.getResponses().stream()
              .map(result -> result.responseData() + "\n")
              .collect(Collectors.joining()));
    } else if (wish.matches()) {
      String order = "\"customer\":\"%s\",\"order\":%s".formatted(wish.group(3), wish.group(2));
      answer.toolCalls(
          List.of(
              toolCall("order", order),
              toolCall("refund", order + ",\"amount\":" + wish.group(1))));
    } else {
      answer.content("Say, for example: refund 500 of order 17 to ann");
    }
    return new ChatResponse(List.of(new Generation(answer.build())));
  }

  private static AssistantMessage.ToolCall toolCall(String tool, String arguments) {
    return new AssistantMessage.ToolCall(tool, "function", tool, "{" + arguments + "}");
  }
}
