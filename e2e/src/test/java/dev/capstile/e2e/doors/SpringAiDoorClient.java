package dev.capstile.e2e.doors;

import dev.capstile.Harness;
import dev.capstile.NoEffectException;
import dev.capstile.e2e.frameworks.SpringLoop;
import dev.capstile.e2e.frameworks.ToolLoop;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.springai.SpringAiTools;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.function.FunctionToolCallback;

/** Spring AI's chat client, with every tool shown. */
final class SpringAiDoorClient extends FrameworkDoorClient {
  SpringAiDoorClient(Path folder) {
    super(folder);
  }

  @Override
  ToolLoop loop(Harness harness, List<GatedTool> tools) {
    SpringAiTools gated =
        SpringAiTools.gate(harness, tools.stream().map(SpringAiDoorClient::callback).toArray());
    return new SpringLoop(_ -> gated);
  }

  private static ToolCallback callback(GatedTool tool) {
    return FunctionToolCallback.builder(
            tool.name(),
            (Object _, ToolContext context) -> {
              if (send(tool, SpringAiTools.call(context)) instanceof ToolReply.Done(var result)) {
                return result;
              }
              throw new NoEffectException("the service refused");
            })
        .inputType(Map.class)
        .inputSchema(ANY_ARGUMENTS)
        .build();
  }
}
