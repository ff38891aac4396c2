package dev.capstile.app.client;

import dev.capstile.internal.json.Json;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Changes one top-level member of a JSON text, and no other character. */
final class JsonText {
  static final JsonMapper MAPPER =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .build();

  private JsonText() {}

  /** The text, which is an object or is blank, with this member replaced or added. */
  static String with(String text, String key, JsonNode value) {
    String spelt = indented(value);
    String member = "\n  " + Json.write(key) + ": " + spelt;
    try (JsonParser parser = MAPPER.createParser(text)) {
      if (parser.nextToken() == null) {
        return text.stripLeading() + "{" + member + "\n}\n";
      }
      int end = (int) parser.currentLocation().getCharOffset();
      boolean isFirst = true;
      while (parser.nextToken() == JsonToken.PROPERTY_NAME) {
        String name = parser.currentName();
        parser.nextToken();
        int start = (int) parser.currentTokenLocation().getCharOffset();
        parser.skipChildren().finishToken();
        end = (int) parser.currentLocation().getCharOffset();
        if (name.equals(key)) {
          return text.substring(0, start) + spelt + text.substring(end);
        }
        isFirst = false;
      }
      String rest = text.substring(end);
      return text.substring(0, end)
          + (isFirst ? "" : ",")
          + member
          + rest.replaceFirst("^ *}", "\n}");
    }
  }

  /** As the clients write JSON themselves, one level in. */
  private static String indented(JsonNode value) {
    var lines = new DefaultIndenter("  ", "\n  ");
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectNameValueSpacing(Separators.Spacing.AFTER)
            .withObjectEmptySeparator("")
            .withArrayEmptySeparator("");
    return MAPPER
        .writer()
        .with(
            new DefaultPrettyPrinter(separators).withObjectIndenter(lines).withArrayIndenter(lines))
        .writeValueAsString(value);
  }
}
