package dev.capstile.gateway.upstream.content;

import dev.capstile.call.Call;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.internal.rules.NeedShape;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A use of a server that is no call of a tool, in the form of one, so that it takes the one path.
 * Its arguments are the request's parameters, and beside them the names of what it touches.
 */
public enum ContentRequest {
  READ(Mcp.READ_RESOURCE, "uri"),
  SUBSCRIBE(Mcp.SUBSCRIBE, "uri"),
  UNSUBSCRIBE(Mcp.UNSUBSCRIBE, "uri"),
  PROMPT(Mcp.GET_PROMPT, "name", "arguments"),
  COMPLETE(Mcp.COMPLETE, "ref", "argument", "context");

  /** What a policy can grant for these, and for a server's use of the client's model. */
  public static final List<NeedShape> SHAPES =
      List.of(
          new NeedShape("mcp.resource", "resource", true),
          new NeedShape("mcp.prompt", "prompt", true),
          new NeedShape("mcp.sampling", "server", true));

  private final String method;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> members;

  ContentRequest(String method, String... members) {
    this.method = method;
    this.members = List.of(members);
  }

  /** Empty for any other method. */
  public static Optional<ContentRequest> of(String method) {
    return Stream.of(values()).filter(use -> use.method.equals(method)).findAny();
  }

  /** The call for a request, in which a prompt has the server's own name for it. */
  public Call call(String server, JsonNode request) {
    ObjectNode params = params(request);
    try {
      return Call.of(toolName(server), args(server, params));
    } catch (IllegalArgumentException e) {
      // The gate refuses it with the cause, and records that.
      return Call.of(toolName(server), JsonTrees.toMap(params.put("server", "server:" + server)));
    }
  }

  /** The call for any of the resources that a template stands for. */
  public static Call anyOf(String server, String template) {
    return READ.call(server, JsonTrees.object().put("uri", ResourceUri.example(template)));
  }

  String method() {
    return method;
  }

  /** The slash keeps it apart from the names of listed tools. */
  String toolName(String server) {
    return server + "/" + method;
  }

  /** The members that are checked, and that alone reach the server under their names. */
  ObjectNode params(JsonNode request) {
    ObjectNode params = JsonTrees.object();
    members.stream().filter(request::has).forEach(key -> params.set(key, request.get(key)));
    if (params.get("ref") instanceof ObjectNode ref) {
      params.set("ref", ref.deepCopy().retain("type", isPrompt(ref) ? "name" : "uri"));
    }
    return params;
  }

  /**
   * The parameters, with the names of what they touch.
   *
   * @throws IllegalArgumentException if they name nothing, or not just one thing
   */
  Map<String, @Nullable Object> args(String server, ObjectNode params) {
    ObjectNode args = JsonTrees.object().setAll(params);
    JsonNode ref = params.path("ref");
    if (this == PROMPT || isPrompt(ref)) {
      args.put("prompt", "prompt:" + server + "/" + text(this == PROMPT ? params : ref, "name"));
    } else {
      ResourceUri uri =
          ResourceUri.parse(
              this == COMPLETE ? ResourceUri.example(text(ref, "uri")) : text(params, "uri"));
      args.put("resource", "resource:" + server + "/" + String.join("/", uri.segments()));
      uri.files().forEach(file -> args.withArrayProperty("files").add(file));
    }
    return JsonTrees.toMap(args);
  }

  /** Whether the {@code ref} of a request for completion names a prompt, and not a resource. */
  public static boolean isPrompt(JsonNode ref) {
    return ref.path("type").stringValue("").equals("ref/prompt");
  }

  private static String text(JsonNode holder, String key) {
    if (!holder.path(key).isString()) {
      throw new IllegalArgumentException(key + " must be a string");
    }
    return holder.path(key).stringValue();
  }
}
