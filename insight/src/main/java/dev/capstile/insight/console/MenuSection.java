package dev.capstile.insight.console;

import static j2html.TagCreator.label;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Map;
import java.util.stream.Collectors;

/** The parts of the console, in the order of its menu. */
enum MenuSection {
  OVERVIEW("/", "Overview"),
  CALLS("/calls", "Calls"),
  APPROVALS("/approvals", "Approvals"),
  UNKNOWN("/unknown", "Unknown"),
  AGENTS("/agents", "Agents");

  private final String path;
  private final String label;

  MenuSection(String path, String label) {
    this.path = path;
    this.label = label;
  }

  String path() {
    return path;
  }

  String label() {
    return label;
  }

  /** The address of one of its items. */
  String item(String id) {
    return path + "/" + URLEncoder.encode(id, UTF_8).replace("+", "%20");
  }

  String with(String name, String value) {
    return with(Map.of(name, value));
  }

  /** Its address with a query. */
  String with(Map<String, String> query) {
    return address(path, query);
  }

  static String address(String path, Map<String, String> query) {
    return query.entrySet().stream()
        .map(pair -> pair.getKey() + "=" + URLEncoder.encode(pair.getValue(), UTF_8))
        .collect(Collectors.joining("&", query.isEmpty() ? path : path + "?", ""));
  }
}
