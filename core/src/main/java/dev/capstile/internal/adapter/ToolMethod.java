package dev.capstile.internal.adapter;

import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The {@code @Tool} method behind a framework's tool.
 *
 * @param parameters by the names of the arguments that the framework binds to them
 */
public record ToolMethod(
    @Nullable List<String> reads, @Nullable List<String> writes, Map<String, Type> parameters) {}
