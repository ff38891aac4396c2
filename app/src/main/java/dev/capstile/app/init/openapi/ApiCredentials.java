package dev.capstile.app.init.openapi;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Where an operation takes its credentials, each from a variable that may be unset.
 *
 * @param variables the names of those variables
 */
record ApiCredentials(
    Map<String, String> headers, Map<String, String> query, List<String> variables) {

  /** The first way to sign in that the operation offers. Variables start with {@code api}. */
  static ApiCredentials of(ApiDocument document, JsonNode operation, String api) {
    JsonNode schemes = document.root().at("/components/securitySchemes");
    JsonNode ways = (operation.has("security") ? operation : document.root()).path("security");
    var credentials =
        new ApiCredentials(new LinkedHashMap<>(), new LinkedHashMap<>(), new ArrayList<>());
    ways.valueStream()
        .filter(way -> !way.isEmpty())
        .findFirst()
        .ifPresent(
            way ->
                way.propertyNames()
                    .forEach(name -> credentials.add(document.follow(schemes.path(name)), api)));
    if (schemes.isEmpty()) {
      // Many documents leave sign-in to their prose.
      credentials.headers.put("Authorization", "Bearer " + credentials.variable(api + "_token"));
    }
    return credentials;
  }

  /** The parameters that these fill. */
  Set<String> parameters() {
    return Stream.concat(headers.keySet().stream(), query.keySet().stream())
        .collect(Collectors.toCollection(() -> new TreeSet<>(String.CASE_INSENSITIVE_ORDER)));
  }

  private void add(JsonNode scheme, String api) {
    String name = scheme.path("name").asString("").replaceAll("[^\\w.-]", "");
    switch (scheme.path("type").asString("")) {
      case "apiKey" -> {
        String key = variable(api + "_" + name.replaceFirst("(?i)^x-", ""));
        switch (scheme.path("in").asString("")) {
          case "query" -> query.put(name, key);
          case "cookie" -> headers.put("Cookie", name + "=" + key);
          default -> headers.put(name, key);
        }
      }
      case "http", "oauth2", "openIdConnect" -> {
        boolean basic = scheme.path("scheme").asString("").equalsIgnoreCase("basic");
        headers.put(
            "Authorization",
            basic
                ? "Basic " + variable(api + "_basic_base64")
                : "Bearer " + variable(api + "_token"));
      }
      default -> {}
    }
  }

  private String variable(String words) {
    String name = words.toUpperCase(Locale.ROOT).replaceAll("\\W", "_");
    variables.add(name);
    return "${" + name + ":-}";
  }
}
