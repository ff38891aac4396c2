package dev.capstile.app.init.openapi;

import dev.capstile.gateway.upstream.ServerSpec;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.config.Yaml;
import dev.capstile.internal.config.YamlScalars;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.source.InvalidConfiguration;
import dev.capstile.internal.source.Origin;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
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

/** The REST servers that an OpenAPI document comes to. */
public final class ApiImport {
  private static final int MAX_BYTES = 32 << 20;
  private static final Pattern VERSION =
      Pattern.compile("(?m)(?:^|[{,])\\s*[\"']?(openapi|swagger)[\"']?\\s*:\\s*[\"']?\\d");
  private static final Pattern FILLER =
      Pattern.compile("the|api|rest|http|openapi|swagger|v?\\d.*|");
  private static final List<String> METHODS =
      List.of("get", "head", "post", "put", "patch", "delete");

  /** A server has one address and one set of headers, so an API may take several. */
  private record Target(String url, Map<String, String> headers, String contentType) {}

  private final ApiDocument document;
  private final String name;
  private final Map<Target, Map<String, Object>> tools = new LinkedHashMap<>();
  private final Set<String> toolNames = new HashSet<>();
  private final Map<String, String> skipped = new LinkedHashMap<>();
  private final Set<String> variables = new LinkedHashSet<>();

  private ApiImport(ApiDocument document) {
    this.document = document;
    String title = document.root().at("/info/title").asString("").toLowerCase(Locale.ROOT);
    name =
        Stream.of(title.split("[^a-z0-9]+", -1))
            .filter(FILLER.asMatchPredicate().negate())
            .findFirst()
            .orElse("api");
    document.root().path("paths").forEachEntry(this::addPath);
  }

  /** Empty if the file is no OpenAPI document, or cannot be read. */
  public static Optional<ApiImport> read(Path file) {
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(MAX_BYTES + 1);
    } catch (IOException reportedByTheNextReader) {
      return Optional.empty();
    }
    var origin = new Origin(file.toString(), 0);
    if (bytes.length > MAX_BYTES) {
      throw origin.error("the file is larger than " + (MAX_BYTES >> 20) + " MiB");
    }
    String text = Yaml.textOf(bytes, origin);
    Matcher version = VERSION.matcher(text);
    if (!version.find()) {
      return Optional.empty();
    }
    if (version.group(1).equals("swagger")) {
      throw origin.error("this is Swagger 2; convert it to OpenAPI 3 first");
    }
    return Optional.of(new ApiImport(ApiDocument.parse(text, file)));
  }

  /** The keys of each server by its name, spelt for the configuration. All share one prefix. */
  public Map<String, Map<String, Object>> servers() {
    Map<String, Map<String, Object>> servers = new LinkedHashMap<>();
    tools.forEach(
        (target, entries) -> {
          Map<String, Object> keys = new LinkedHashMap<>();
          keys.put("rest", target.url());
          if (!servers.isEmpty()) {
            keys.put("prefix", name);
          }
          Map<String, String> headers = new LinkedHashMap<>(target.headers());
          if (!target.contentType().equals(ApiOperation.JSON)) {
            headers.put("Content-Type", target.contentType());
          }
          if (!headers.isEmpty()) {
            keys.put("headers", headers);
          }
          keys.put("tools", entries);
          servers.put(servers.isEmpty() ? name : name + "_" + (servers.size() + 1), keys);
        });
    return servers;
  }

  /** Rules to start from. */
  public List<String> suggestions() {
    return List.of(name + ".read", name + ".write on path:PATH/**");
  }

  /** The operations that are no tools, each with the reason. */
  public Map<String, String> skipped() {
    return new LinkedHashMap<>(skipped);
  }

  /** What the user should know. */
  public List<String> notes() {
    String count = toolNames.size() + " operations are tools";
    return List.of(
        variables.isEmpty()
            ? count
            : count
                + ". Export the API's credentials, or put each in a file of its name in "
                + ConfigurationFile.SECRETS_FOLDER
                + ": "
                + String.join(", ", variables));
  }

  private void addPath(String path, JsonNode given) {
    attempt(
        path,
        () -> {
          JsonNode item = document.follow(given);
          METHODS.stream()
              .filter(item::has)
              .forEach(
                  method ->
                      attempt(
                          method.toUpperCase(Locale.ROOT) + " " + path,
                          () -> add(path, item, method)));
        });
  }

  private void attempt(String subject, Runnable step) {
    try {
      step.run();
    } catch (UnsupportedApiPart | InvalidConfiguration e) {
      skipped.put(subject, String.valueOf(e.getMessage()));
    }
  }

  private void add(String path, JsonNode item, String method) {
    var credentials = ApiCredentials.of(document, item.path(method), name);
    var operation = new ApiOperation(document, path, item, method, credentials.parameters());
    Map<String, Object> entry = operation.entry(name);
    requireLoadable(entry, operation.headers());
    entry.computeIfPresent("description", (_, text) -> YamlScalars.literal(text.toString()));
    entry.computeIfPresent("input_schema", (_, schema) -> Json.tree(schema));
    if (!credentials.query().isEmpty()) {
      Map<String, @Nullable Object> query = new LinkedHashMap<>(Json.asObject(entry.get("query")));
      query.putAll(credentials.query());
      entry.put("query", query);
    }
    variables.addAll(credentials.variables());
    Map<String, String> headers = new LinkedHashMap<>(credentials.headers());
    operation.headers().forEach((header, value) -> headers.put(header, YamlScalars.literal(value)));
    var target =
        new Target(
            url(item.path(method), item),
            headers,
            operation.contentType().orElse(ApiOperation.JSON));
    tools
        .computeIfAbsent(target, _ -> new LinkedHashMap<>())
        .put(toolName(item.path(method).path("operationId").asString(""), method + path), entry);
  }

  /** One operation that the gate would refuse must not keep the others from loading. */
  private static void requireLoadable(Map<String, Object> entry, Map<String, String> headers) {
    Path here = Path.of("").toAbsolutePath();
    Object server =
        Map.of("rest", "https://api.invalid", "headers", headers, "tools", Map.of("tool", entry));
    ServerSpec.readAll(Yaml.literal("as a tool", Map.of("api", server), here), here);
  }

  private String toolName(String id, String fallback) {
    String stem =
        (id.matches("[!-~][ -~]*") ? id : fallback)
            .replaceAll("[^\\w-]+", "_")
            .replaceAll("^_|_$", "");
    String unique = stem;
    for (int number = 2; unique.isEmpty() || !toolNames.add(unique); number++) {
      unique = stem + "_" + number;
    }
    return unique;
  }

  /** A relative URL starts where the document was served, which only the user knows. */
  private String url(JsonNode operation, JsonNode item) {
    JsonNode server =
        Stream.of(operation, item, document.root())
            .flatMap(holder -> holder.path("servers").valueStream())
            .findFirst()
            .orElse(MissingNode.getInstance());
    String url = server.path("url").asString("").strip();
    for (var variable : server.path("variables").properties()) {
      url =
          url.replace(
              "{" + variable.getKey() + "}", variable.getValue().path("default").asString(""));
    }
    if (url.matches("(?i)(https?:)?//[\\w.:\\[\\]-]+(/[\\w./~%-]*)?")) {
      return url.startsWith("//") ? "https:" + url : url;
    }
    String variable = name.toUpperCase(Locale.ROOT) + "_URL";
    variables.add(variable);
    return "${" + variable + ":-https://api.invalid}" + (url.matches("/[\\w./~%-]+") ? url : "");
  }
}
