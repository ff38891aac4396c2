package dev.capstile.e2e.doors;

import dev.capstile.Harness;
import dev.capstile.e2e.frameworks.LangChain4jLoop;
import dev.capstile.e2e.frameworks.ToolLoop;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.langchain4j.LangChain4jTools;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolProvider;
import dev.langchain4j.service.tool.ToolProviderResult;
import java.nio.file.Path;
import java.util.List;

/** A LangChain4j AI service with a tool provider. */
final class LangChain4jDoorClient extends FrameworkDoorClient {
  LangChain4jDoorClient(Path folder) {
    super(folder);
  }

  @Override
  ToolLoop loop(Harness harness, List<GatedTool> tools) {
    var provided = ToolProviderResult.builder();
    var anyArguments = JsonObjectSchema.builder().additionalProperties(true).build();
    for (GatedTool tool : tools) {
      provided.add(
          ToolSpecification.builder().name(tool.name()).parameters(anyArguments).build(),
          new Sender(tool));
    }
    ToolProvider provider = _ -> provided.build();
    return new LangChain4jLoop(LangChain4jTools.gate(harness, provider));
  }

  private record Sender(GatedTool tool) implements ToolExecutor {
    @Override
    public ToolExecutionResult executeWithContext(
        ToolExecutionRequest request, InvocationContext context) {
      ToolReply reply = send(tool, LangChain4jTools.call(context));
      Object result =
          reply instanceof ToolReply.Failed failed
              ? failed.result()
              : ((ToolReply.Done) reply).result();
      return ToolExecutionResult.builder()
          .isError(reply instanceof ToolReply.Failed)
          .resultText(Json.write(result))
          .build();
    }

    @Override
    public String execute(ToolExecutionRequest request, Object memoryId) {
      throw new UnsupportedOperationException();
    }
  }
}
