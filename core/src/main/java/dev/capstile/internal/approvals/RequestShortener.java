package dev.capstile.internal.approvals;

import static java.util.Objects.requireNonNull;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.text.Clip;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Shortens a large request for a listing. A long value is left out whole, because its start could
 * be mistaken for all of it.
 */
public final class RequestShortener {
  private static final int MAX_ITEMS = 10;
  private static final int MAX_LENGTH = 200;

  /** Two screens of text. */
  private static final int MAX_WHOLE_LENGTH = 8 << 10;

  private RequestShortener() {}

  /** Whether a pending request is small enough to be listed in full. */
  public static boolean isListedWhole(Approval request) {
    return requireNonNull(request.details()).length() <= MAX_WHOLE_LENGTH;
  }

  /** The details with their first few arguments and needs, and no long value. */
  public static ApprovalDetails of(ApprovalDetails whole) {
    Map<String, @Nullable Object> args = new LinkedHashMap<>();
    whole.args().entrySet().stream()
        .limit(MAX_ITEMS)
        .forEach(arg -> args.put(Clip.to(MAX_LENGTH, arg.getKey()), unlessLong(arg.getValue())));
    return new ApprovalDetails(
        whole.tool(),
        args,
        whole.fields(),
        whole.task(),
        whole.approvers(),
        firstFew(Stream.concat(whole.asked().stream(), whole.needs().stream())),
        firstFew(whole.asked().stream()),
        whole.why(),
        unlessLong(whole.preview()),
        null,
        whole.mcpResults(),
        null);
  }

  private static List<String> firstFew(Stream<String> needs) {
    return needs.distinct().limit(MAX_ITEMS).map(need -> Clip.to(MAX_LENGTH, need)).toList();
  }

  private static @Nullable Object unlessLong(@Nullable Object value) {
    int length = Json.write(value).length();
    return length <= MAX_LENGTH ? value : "(" + length + " characters left out)";
  }
}
