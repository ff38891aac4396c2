package dev.capstile.app.init.openapi;

import dev.capstile.gateway.contract.JsonTrees;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** One operation as the entry of a REST tool. */
final class ApiOperation {
  static final String JSON = "application/json";

  private static final String FORM = "application/x-www-form-urlencoded";
  private static final String MULTIPART = "multipart/form-data";
  private static final String TEXT = "text/plain";
  private static final int MAX_DESCRIPTION = 600;
  private static final Pattern VARIABLE = Pattern.compile("\\{([^{}]+)}");
  private static final Pattern ANY_CASE =
      Pattern.compile("(?i)not case.sensitive|case.insensitive");
  private static final Pattern AMOUNT =
      Pattern.compile("(?i)(?:.*[_-])?(?:amount|cents|count|price|quantity|total)");
  private static final Pattern SET_BY_THE_GATE =
      Pattern.compile("(?i)accept|content-type|authorization|idempotency-key");

  private final ApiSchemas schemas;
  private final String method;
  private final JsonNode operation;
  private final ObjectNode input = JsonTrees.object().put("type", "object");
  private final ObjectNode properties = input.putObject("properties");
  private final Map<String, String> query = new LinkedHashMap<>();
  private final Map<String, String> headers = new LinkedHashMap<>();
  private final String path;
  private @Nullable String contentType;
  private @Nullable String body;

  /**
   * Reads the operation {@code method} of a path's item.
   *
   * @param fromSettings the names of the parameters that hold a credential
   */
  ApiOperation(
      ApiDocument document, String path, JsonNode item, String method, Set<String> fromSettings) {

    this.schemas = new ApiSchemas(document);
    this.method = method.toUpperCase(Locale.ROOT);
    operation = item.path(method);
    // The operation's own parameters replace those of its path.
    Map<String, JsonNode> parameters = new LinkedHashMap<>();
    Stream.of(item, operation)
        .flatMap(holder -> holder.path("parameters").valueStream())
        .map(document::follow)
        .forEach(
            it ->
                parameters.put(
                    it.path("in").asString("") + " " + it.path("name").asString(""), it));
    // A fragment only tells two operations on one path apart.
    this.path =
        VARIABLE
            .matcher(path.replaceFirst("#.*", ""))
            .replaceAll(found -> inPath(found.group(1), parameters));
    input.put("additionalProperties", false);
    parameters.values().stream()
        .filter(it -> !fromSettings.contains(it.path("name").asString("")))
        .forEach(this::addParameter);
    if (operation.has("requestBody") && !isRead()) {
      addBody(document.follow(operation.path("requestBody")));
    }
  }

  /** Empty if it sends no body of its own. */
  Optional<String> contentType() {
    return Optional.ofNullable(contentType);
  }

  /** The headers that are the same in each call, such as a version's. */
  Map<String, String> headers() {
    return headers;
  }

  /** The tool's keys, with all text as it stands. Its need is named after {@code api}. */
  Map<String, Object> entry(String api) {
    Map<String, Object> entry = new LinkedHashMap<>();
    String about =
        (operation.path("summary").asString("") + "\n" + operation.path("description").asString(""))
            .strip();
    entry.put(
        "description",
        about.isEmpty() ? method + " " + path : ApiSchemas.shorten(about, MAX_DESCRIPTION));
    entry.put("method", method);
    entry.put("path", path);
    if (!query.isEmpty()) {
      entry.put("query", query);
    }
    if (body != null) {
      entry.put("body", body);
    }
    String effect = isRead() ? "read" : "write";
    String scope =
        VARIABLE
            .matcher(path.replaceAll("/+", "/").replaceAll("^/|/$", ""))
            .replaceAll(found -> Matcher.quoteReplacement(inNeed(found.group(1))));
    entry.put("effect", effect);
    entry.put("needs", List.of(api + "." + effect + (scope.isEmpty() ? "" : " on path:" + scope)));
    targets().ifPresent(names -> entry.put("targets", names));
    entry.put("input_schema", JsonTrees.toMap(input));
    return entry;
  }

  /**
   * A document does not say where an effect goes, so each argument that could name a place is a
   * target. With none, the write always asks in an untrusted session, and so does a deletion.
   */
  private Optional<List<String>> targets() {
    List<String> names = properties.propertyNames().stream().filter(this::couldNameAPlace).toList();
    boolean usable = !names.isEmpty() && names.stream().allMatch(name -> name.matches("[\\w-]+"));
    return usable && !isRead() && !method.equals("DELETE") ? Optional.of(names) : Optional.empty();
  }

  private boolean couldNameAPlace(String argument) {
    String type = properties.path(argument).path("type").stringValue("");
    boolean isAmount = type.matches("integer|number") && AMOUNT.matcher(argument).matches();
    return !isAmount && !type.equals("boolean");
  }

  private boolean isRead() {
    return method.equals("GET") || method.equals("HEAD");
  }

  /** Where the API ignores case, a rule must too. */
  private String inNeed(String slot) {
    String about = properties.path(slot.replace("+", "")).path("description").asString("");
    return "{" + slot + (ANY_CASE.matcher(about).find() ? "|lower}" : "}");
  }

  private String inPath(String name, Map<String, JsonNode> parameters) {
    JsonNode parameter = parameters.getOrDefault("path " + name, MissingNode.getInstance());
    ObjectNode schema = schemaOf(parameter);
    if (!schema.has("anyOf")
        && !schema.path("type").stringValue("").matches("string|integer|number")) {
      schema = JsonTrees.object().put("type", "string");
      ApiSchemas.describe(schema, parameter);
    }
    // GitHub's mark for a value with slashes, such as a file's path.
    boolean spans = parameter.path("x-multi-segment").asBoolean(false);
    return (spans ? "{+" : "{") + declare(name, schema, true) + "}";
  }

  private void addParameter(JsonNode parameter) {
    String name = parameter.path("name").asString("");
    String place = parameter.path("in").asString("");
    boolean required = parameter.path("required").asBoolean(false);
    if (place.equals("query")) {
      addToQuery(name, parameter, required);
    } else if (required && !place.equals("path") && !SET_BY_THE_GATE.matcher(name).matches()) {
      String value =
          usualValue(schemaOf(parameter))
              .filter(_ -> place.equals("header"))
              .orElseThrow(
                  () -> new UnsupportedApiPart("each call needs its own " + place + " " + name));
      headers.put(name, value);
    }
  }

  /** The only value that a schema allows, or else its default. */
  private static Optional<String> usualValue(JsonNode schema) {
    JsonNode choices = schema.path("enum");
    return Stream.of(
            schema.path("const"), choices.size() == 1 ? choices.path(0) : schema.path("default"))
        .filter(JsonNode::isValueNode)
        .map(JsonNode::asString)
        .findFirst();
  }

  private void addToQuery(String name, JsonNode parameter, boolean required) {
    ObjectNode schema = schemaOf(parameter);
    String style = parameter.path("style").asString("form");
    boolean deep = style.equals("deepObject");
    boolean isList = schema.has("items");
    if (schema.has("properties")) {
      String argument = declare(name, schema, required);
      schema
          .put("additionalProperties", false)
          .withObjectProperty("properties")
          .propertyNames()
          .forEach(
              key ->
                  query.put(
                      deep ? name + "[" + key + "]" : key, "{" + argument + "." + key + "?}"));
      return;
    }
    if (isList && !deep && !parameter.path("explode").asBoolean(style.equals("form"))) {
      String separator =
          Map.of("spaceDelimited", "spaces", "pipeDelimited", "|").getOrDefault(style, "commas");
      String about =
          schema.path("description").asString("") + " Separate values with " + separator + ".";
      schema = JsonTrees.object().put("type", "string").put("description", about.strip());
    }
    query.put(
        deep && isList ? name + "[]" : name,
        "{" + declare(name, schema, required) + (required ? "}" : "?}"));
  }

  private void addBody(JsonNode request) {
    Collection<String> types = request.path("content").propertyNames();
    if (types.isEmpty()) {
      return;
    }
    String type =
        Stream.of(JSON, "application/[\\w.-]+\\+json", FORM, "\\*/\\*", TEXT, MULTIPART)
            .flatMap(
                wanted ->
                    types.stream().filter(offered -> offered.matches("(?i)" + wanted + " *(;.*)?")))
            .findFirst()
            .orElseThrow(
                () -> new UnsupportedApiPart("its body is not JSON, a form or plain text"));
    contentType =
        type.startsWith("*") ? JSON : type.replaceFirst(" *;.*", "").toLowerCase(Locale.ROOT);
    JsonNode given = request.path("content").path(type).path("schema");
    ObjectNode schema =
        schemas.of(contentType.equals(MULTIPART) ? schemas.withoutFiles(given) : given);
    boolean required = request.path("required").asBoolean(false) || contentType.equals(TEXT);
    Collection<String> members = schema.path("properties").propertyNames();
    if (members.isEmpty()
        || method.equals("DELETE")
        || schema.has("anyOf")
        || schema.has("additionalProperties")
        || members.stream().anyMatch(properties::has)) {
      body = "{" + declare("body", schema, required) + (required ? "}" : "?}");
      return;
    }
    // The arguments that no placeholder names are the body.
    properties.setAll(schema.withObjectProperty("properties"));
    schema
        .path("required")
        .valueStream()
        .filter(name -> members.contains(name.asString()))
        .forEach(name -> input.withArrayProperty("required").add(name));
  }

  private ObjectNode schemaOf(JsonNode parameter) {
    ObjectNode schema = schemas.of(parameter.path("schema"));
    ApiSchemas.describe(schema, parameter);
    return schema;
  }

  /** Adds an argument, under a name that a placeholder can hold. */
  private String declare(String name, ObjectNode schema, boolean required) {
    String argument = name.replaceAll("\\[]$|^\\$", "").replaceAll("[^\\w-]", "_");
    while (properties.has(argument) || argument.isEmpty()) {
      argument += "2";
    }
    properties.set(argument, schema);
    if (required) {
      input.withArrayProperty("required").add(argument);
    }
    return argument;
  }
}
