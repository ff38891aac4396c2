package dev.capstile.internal.approvals;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.json.ResultText;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.store.AuditTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * What an approver is shown. All of it but the rules comes from an agent or a tool, so it must be
 * shown as text.
 *
 * @param args exactly what the tool would get
 * @param fields the contract's fields by their JSON names
 * @param task the task of the caller's run or the nearest above it; null if there is none
 * @param approvers whoever answers must be in one group of each list, and not be the call's actor
 * @param needs every capability that the call uses, with its resource resolved
 * @param asked those of the needs that take an approval
 * @param why what speaks against the call in its untrusted session; null if nothing does
 * @param preview what the tool says that it would do; null if it has no preview
 * @param replaced the file that the call would write over; null if there is none
 * @param mcpResults whether the tool answers with MCP tool results
 * @param original what {@link OriginalCall} keeps, which is not shown; null unless a Java host
 *     called
 */
public record ApprovalDetails(
    String tool,
    Map<String, @Nullable Object> args,
    Map<String, @Nullable Object> fields,
    @Nullable String task,
    List<List<String>> approvers,
    List<String> needs,
    List<String> asked,
    @Nullable String why,
    @Nullable Object preview,
    @Nullable ReplacedFile replaced,
    boolean mcpResults,
    @Nullable Map<String, @Nullable Object> original) {

  /** The one member of a preview for which the tool reported a failure. */
  public static final String FAILED = "failed";

  /** More than anyone reads before approving, and a bound on what waiting calls take on disk. */
  private static final int MAX_BYTES = 1024 * 1024;

  private static final Pattern AFTER_LINE_END = Pattern.compile("(?<=\n)");

  /** The details of a request that has not been rejected. */
  public static ApprovalDetails of(Approval approval) {
    var json = Json.asObject(Json.freeze(Json.parse(requireNonNull(approval.details()))));
    return new ApprovalDetails(
        String.valueOf(json.get("tool")),
        Json.asObject(json.get("args")),
        Json.asObject(json.get("fields")),
        (String) json.get("task"),
        json.get("approvers") instanceof List<?> rules
            ? rules.stream().map(ApprovalDetails::texts).toList()
            : List.of(),
        texts(json.get("needs")),
        texts(json.get("asked")),
        (String) json.get("why"),
        json.get("preview"),
        json.get("replacedBytes") instanceof Number bytes
            ? new ReplacedFile(bytes.longValue(), (String) json.get("replacedText"))
            : null,
        Boolean.TRUE.equals(json.get("mcpResults")),
        json.containsKey("original") ? Json.asObject(json.get("original")) : null);
  }

  /** An argument as JSON, which is exact. A text of several lines is a JSON string for each. */
  public static List<String> exactLines(@Nullable Object value) {
    return value instanceof String text && text.contains("\n")
        ? AFTER_LINE_END.splitAsStream(text).map(Json::write).toList()
        : List.of(Json.write(value));
  }

  /** The call as the tool would get it. */
  public Call call() {
    Call call = Call.of(tool, args);
    for (Field field : Field.values()) {
      call = call.with(field, (String) fields.get(field.jsonName()));
    }
    return call;
  }

  /** The person for whom the call is made; empty if it names none. */
  public String actorId() {
    return fields.get(Field.ACTOR_ID.jsonName()) instanceof String actor ? actor : "";
  }

  /** Whether the preview is the tool's report of a failure. */
  public boolean previewFailed() {
    Map<String, @Nullable Object> members = Json.asObject(preview);
    return members.size() == 1 && members.get(FAILED) != null;
  }

  /** The preview, or the failure in it; there must be one. */
  public Object previewResult() {
    return requireNonNull(previewFailed() ? Json.asObject(preview).get(FAILED) : preview);
  }

  /** That result as a person reads it, each line with its line end. */
  public Stream<String> previewLines() {
    Object result = previewResult();
    return ResultText.parts(result, mcpResults && result instanceof Map<?, ?>).stream()
        .flatMap(AFTER_LINE_END::splitAsStream);
  }

  /** The request with these details, as listings show it. */
  public Map<String, @Nullable Object> json(Approval approval) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("approvalId", approval.id());
    json.put("agentId", approval.agentId());
    json.put("tool", tool);
    json.putAll(fields);
    json.put("task", task);
    json.put("requestedAt", AuditTime.format(approval.requestedAt()));
    json.put("expiresAt", AuditTime.format(approval.expiresAt()));
    json.put("needs", needs);
    json.put("asked", asked);
    if (why != null) {
      json.put("why", why);
    }
    json.put("approvers", approvers);
    json.put("args", args);
    json.put("preview", preview);
    return json;
  }

  /** As JSON; empty if that is too long, or could not be read back. */
  public Optional<String> encode() {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("tool", tool);
    json.put("args", args);
    json.put("fields", fields);
    json.put("task", task);
    if (!approvers.isEmpty()) {
      json.put("approvers", approvers);
    }
    json.put("needs", needs);
    json.put("asked", asked);
    if (why != null) {
      json.put("why", why);
    }
    json.put("preview", preview);
    json.put("mcpResults", mcpResults);
    if (original != null) {
      json.put("original", original);
    }
    if (replaced == null) {
      return encode(json);
    }
    json.put("replacedBytes", replaced.bytes());
    Map<String, @Nullable Object> withText = new LinkedHashMap<>(json);
    withText.put("replacedText", replaced.text());
    return encode(withText).or(() -> encode(json));
  }

  private static Optional<String> encode(Map<String, @Nullable Object> json) {
    // Written as bytes, half a surrogate pair is escaped; the ledger would keep it as a '?'.
    byte[] bytes = Json.MAPPER.writeValueAsBytes(json);
    return Optional.of(bytes)
        .filter(written -> written.length <= MAX_BYTES)
        .map(written -> new String(written, UTF_8))
        .filter(ApprovalDetails::isReadable);
  }

  /** Arguments at the limit of nesting are past it in here, and would stop every listing. */
  private static boolean isReadable(String json) {
    try {
      Json.parse(json);
      return true;
    } catch (JacksonException e) {
      return false;
    }
  }

  static List<String> texts(@Nullable Object list) {
    return ((List<?>) requireNonNull(list)).stream().map(String::valueOf).toList();
  }
}
