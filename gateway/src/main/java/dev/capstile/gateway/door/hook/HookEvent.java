package dev.capstile.gateway.door.hook;

import dev.capstile.call.Reason;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.text.FieldText;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a client sends to a hook. */
public record HookEvent(HookClient client, Kind kind, JsonNode json) {
  /** Its search adds a context, and a person may rewrite an edit before accepting it. */
  private static final List<String> CHANGED_BY_GEMINI =
      List.of("context", "content", "old_string", "new_string");

  /** What has happened, or is about to. */
  public enum Kind {
    BEFORE_TOOL,
    AFTER_TOOL,
    PROMPT,
    SETTINGS_CHANGE,
    SESSION_END,
    OTHER
  }

  /** Events about a tool that decide nothing. Any other unknown one may be about to run it. */
  private static final List<String> ONLY_INFORMING =
      List.of("PermissionRequest", "PermissionDenied", "PostToolBatch", "Notification");

  private static final Pattern NOTICE =
      Pattern.compile(
          "\\A\\s*+<[a-z][\\w-]*+[\\s>]|<(?:task-notification|teammate-message|channel)[\\s>]");

  private static final Pattern GEMINI_EXIT_CODE = Pattern.compile("(?m)^Exit Code: -?[1-9]");

  /**
   * Reads one event.
   *
   * @throws Refusal if it is not one of this client's; the message quotes none of it
   */
  public static HookEvent read(HookClient client, byte[] bytes) throws Refusal {
    if (bytes.length > Json.MAX_BYTES) {
      throw new Refusal(
          Reason.TOO_LARGE, "the hook's event is larger than " + (Json.MAX_BYTES >> 20) + " MiB");
    }
    JsonNode json;
    try {
      json = Json.MAPPER.readTree(bytes);
    } catch (JacksonException e) {
      throw unreadable("is not valid JSON");
    }
    String name = json.path("hook_event_name").stringValue("");
    if (name.isBlank()) {
      throw unreadable("has no hook_event_name");
    }
    var event = new HookEvent(client, client.kindOf(name), json);
    if (event.kind == Kind.OTHER && json.has("tool_name") && !ONLY_INFORMING.contains(name)) {
      throw unreadable("is not one that " + client.code() + " sends; check --client");
    }
    if (event.kind == Kind.BEFORE_TOOL || event.kind == Kind.AFTER_TOOL) {
      event.requireTool();
    }
    return event;
  }

  private void requireTool() throws Refusal {
    if (tool().isBlank() || FieldText.fault("tool_name", tool()).isPresent()) {
      throw unreadable("has no usable tool_name");
    }
    if (!json.path("tool_input").isObject()) {
      throw unreadable("has no object as its tool_input");
    }
    if (json.has("cwd") && folder().isEmpty()) {
      throw unreadable("has no absolute path as its cwd");
    }
  }

  private static Refusal unreadable(String why) {
    return new Refusal(Reason.INVALID_ARGUMENTS, "the hook's event " + why);
  }

  /** Whether answering takes the configuration and the ledger. */
  public boolean needsGate() {
    return kind == Kind.PROMPT ? !typedText().isBlank() : kind != Kind.OTHER;
  }

  /**
   * What a person may have typed. The prompt hook also fires for what an agent tells its subagent,
   * and for a client's own notices, which start with a tag. Gemini CLI appends the files that a
   * prompt names.
   */
  String typedText() {
    String prompt = text("prompt");
    return json.hasNonNull("agent_id") || NOTICE.matcher(prompt).find()
        ? ""
        : prompt.split("--- Content from referenced ", 2)[0];
  }

  /** The words with which a tool may prompt an agent, now or later. */
  List<String> promptsInInput() {
    return Stream.of("prompt", "message")
        .map(name -> json.path("tool_input").path(name).stringValue(""))
        .filter(words -> !words.isBlank())
        .toList();
  }

  /** The tool's arguments. */
  Map<String, @Nullable Object> input() {
    return JsonTrees.toMap(json.path("tool_input"));
  }

  /** The client's session, which its subagents share. */
  public String session() {
    return text("session_id").isBlank() ? "unnamed" : text("session_id");
  }

  /** The folder that the agent is in now. */
  public Optional<Path> folder() {
    try {
      return Optional.of(Path.of(text("cwd"))).filter(Path::isAbsolute);
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  /** The tool's name; empty if the event is about none. */
  public String tool() {
    return text("tool_name");
  }

  /** A top-level member; empty unless it is a string. */
  String text(String member) {
    return json.path(member).stringValue("");
  }

  /**
   * The same before and after one use of a tool. Gemini CLI sends no id, so a hash of the input
   * stands in. It tells a session's few open calls apart, and is too short to confirm a guess at a
   * secret.
   */
  String toolCallId() {
    String id = text("tool_use_id");
    if (!id.isBlank()) {
      return id;
    }
    ObjectNode lasting = JsonTrees.shallowCopy(json.path("tool_input")).remove(CHANGED_BY_GEMINI);
    Object use = List.of(session(), tool(), JsonTrees.toMap(lasting));
    return "input_" + JsonHash.SHA_256.of(use).substring(0, 4);
  }

  /** The prompt turn, or the session if the client names none. */
  String turn() {
    return Stream.of(text("prompt_id"), text("turn_id"), session())
        .filter(id -> !id.isBlank())
        .findFirst()
        .orElseThrow();
  }

  /** Whether the client says that the tool failed. Codex does not say so of a command. */
  boolean failed() {
    JsonNode response = json.path("tool_response");
    return text("hook_event_name").equals("PostToolUseFailure")
        || response.path("isError").asBoolean(false)
        || (client == HookClient.GEMINI && response.hasNonNull("error"))
        || (tool().equals("run_shell_command")
            && GEMINI_EXIT_CODE.matcher(response.path("llmContent").stringValue("")).find());
  }
}
