package dev.capstile.service.gate;

import dev.capstile.internal.mapping.Effect;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A tool as a caller sees it, with no way to run it.
 *
 * @param definition the tool as MCP lists it, less its name
 */
public record ListedTool(String name, Effect effect, Map<String, @Nullable Object> definition) {}
