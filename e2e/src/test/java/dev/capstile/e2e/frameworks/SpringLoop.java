package dev.capstile.e2e.frameworks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.Caller;
import dev.capstile.call.Call;
import dev.capstile.springai.SpringAiTools;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.tool.ToolCallbackProvider;

/** Spring AI's chat client. */
public final class SpringLoop implements ToolLoop {
  private final ChatClient chat = ChatClient.create(new SpringModel());
  private final Function<Caller, ToolCallbackProvider> shown;

  /** {@code shown} gives the tools of a caller's request. */
  public SpringLoop(Function<Caller, ToolCallbackProvider> shown) {
    this.shown = shown;
  }

  @Override
  public ModelScript play(
      ModelScript script, Mode mode, Caller caller, UnaryOperator<Call> contract) {
    var request =
        chat.prompt(script.prompt).tools(shown.apply(caller)).toolContext(Map.of("app", "its own"));
    if (caller != null) {
      request = request.toolContext(SpringAiTools.context(caller, contract));
    }
    String said =
        switch (mode) {
          case PLAIN -> request.call().content();
          case STREAMING -> request.stream().content().blockLast();
        };
    assertThat(said).isEqualTo("done");
    return script;
  }
}
