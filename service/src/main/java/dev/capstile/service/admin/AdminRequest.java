package dev.capstile.service.admin;

import dev.capstile.call.Reason;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.operations.Operator;
import dev.capstile.service.web.WebRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * What an operator has sent. A member or parameter that the route does not know is refused, since
 * ignoring a misspelt {@code actorId} would suspend or resume an agent for everyone.
 */
record AdminRequest(Operator operator, WebRequest http, JsonNode body) {
  private static final int DEFAULT_LIMIT = 50;

  /** A request for approval may take a megabyte, and a page is built in memory. */
  private static final int MAX_LIMIT = 100;

  static AdminRequest read(
      Operator operator, WebRequest http, List<String> parameters, List<String> members)
      throws Refusal {
    if (!parameters.containsAll(http.queryNames())) {
      throw invalid(
          parameters.isEmpty()
              ? "this route takes no query"
              : "the query may hold only " + String.join(", ", parameters));
    }
    JsonNode body;
    try {
      String text = http.body().replaceFirst("^\uFEFF", "");
      body = Json.MAPPER.readTree(text.isBlank() ? "{}" : text);
    } catch (JacksonException e) {
      throw invalid("the body is not JSON");
    }
    if (!body.isObject() || !members.containsAll(body.propertyNames())) {
      throw invalid("the body is a JSON object that may hold only " + String.join(", ", members));
    }
    return new AdminRequest(operator, http, body);
  }

  String path(String name) {
    return http.parameter(name);
  }

  /** A parameter of the query; null if it is absent. */
  @Nullable String query(String name) throws Refusal {
    return http.queryNames().contains(name) ? filled(name, http.parameter(name)) : null;
  }

  int limit() throws Refusal {
    String given = query("limit");
    if (given == null) {
      return DEFAULT_LIMIT;
    }
    int limit = given.matches("\\d{1,9}") ? Integer.parseInt(given) : 0;
    if (limit < 1) {
      throw invalid("limit must be a whole number above zero");
    }
    return Math.min(limit, MAX_LIMIT);
  }

  /** The operator's reason; null if they gave none. */
  @Nullable String why() throws Refusal {
    return body.path("why").stringValue("?").isBlank() ? null : text("why");
  }

  /** A member of the body; null if it is absent or null. */
  @Nullable String text(String name) throws Refusal {
    return body.hasNonNull(name) ? filled(name, body.path(name).stringValue("")) : null;
  }

  boolean flag(String name) throws Refusal {
    if (!body.path(name).isBoolean()) {
      throw invalid(name + " must be true or false");
    }
    return body.path(name).booleanValue();
  }

  static Refusal invalid(String message) {
    return new Refusal(Reason.INVALID_ARGUMENTS, message);
  }

  private static String filled(String name, String value) throws Refusal {
    if (value.isBlank()) {
      throw invalid(name + " must be a text that is not blank");
    }
    return value.strip();
  }
}
