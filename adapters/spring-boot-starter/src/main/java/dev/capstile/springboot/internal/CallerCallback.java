package dev.capstile.springboot.internal;

import dev.capstile.Caller;
import dev.capstile.internal.adapter.BoundCaller;
import dev.capstile.springai.SpringAiTools;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.metadata.ToolMetadata;

/** A gated tool that brings its caller along, so that a request need not name one. */
record CallerCallback(ToolCallback gated, Caller caller, Users.RunAs user) implements ToolCallback {
  @Override
  public ToolDefinition getToolDefinition() {
    return gated.getToolDefinition();
  }

  @Override
  public ToolMetadata getToolMetadata() {
    return gated.getToolMetadata();
  }

  @Override
  public String call(String arguments) {
    return call(arguments, null);
  }

  /** A request's own {@link SpringAiTools#context} may set a key or a dry run, but no caller. */
  @Override
  public String call(String arguments, @Nullable ToolContext given) {
    Map<String, Object> context = new HashMap<>(given == null ? Map.of() : given.getContext());
    BoundCaller named = BoundCaller.in(context);
    context.putAll(
        SpringAiTools.context(caller, named == null ? UnaryOperator.identity() : named.contract()));
    return user.run(() -> gated.call(arguments, new ToolContext(context)));
  }
}
