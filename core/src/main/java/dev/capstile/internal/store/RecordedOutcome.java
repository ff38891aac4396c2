package dev.capstile.internal.store;

import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a call ended.
 *
 * @param outcome an outcome's code
 * @param reason a reason's code, for a block
 * @param duration from the call's arrival until this ending; null if another process ended it
 * @param detail a JSON object whose members {@code audit --json} prints beside the rest, such as
 *     {@code message}
 */
public record RecordedOutcome(
    String outcome,
    @Nullable String reason,
    @Nullable Duration duration,
    Map<String, Object> detail) {}
