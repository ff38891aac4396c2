package dev.capstile.ledger.internal.chain;

import static java.util.Objects.requireNonNull;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.AuditedNeed;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/** The JSON objects in an entry's detail columns. */
public final class DetailColumns {
  /**
   * Without the limits on what callers send: a detail wraps their values in more, and one that
   * could be written but not read would end every listing at its entry.
   */
  private static final ObjectReader READER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxStringLength(Integer.MAX_VALUE)
                          .maxNameLength(Integer.MAX_VALUE)
                          .maxNumberLength(Integer.MAX_VALUE)
                          .build())
                  .build())
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .build()
          .readerFor(new TypeReference<Map<String, Object>>() {});

  private DetailColumns() {}

  static String write(Map<String, Object> detail) {
    return Json.write(detail);
  }

  public static Map<String, Object> read(String json) {
    return READER.readValue(json);
  }

  /** The needs in a call's detail. A report reads millions, so the rest is skipped unbuilt. */
  public static List<AuditedNeed> needs(String json) {
    List<AuditedNeed> needs = new ArrayList<>();
    try (JsonParser detail = READER.createParser(json)) {
      detail.nextToken();
      for (String name = detail.nextName(); name != null; name = detail.nextName()) {
        if (detail.nextToken() == JsonToken.START_ARRAY && name.equals("needs")) {
          while (detail.nextToken() == JsonToken.START_OBJECT) {
            needs.add(need(detail));
          }
          break;
        }
        detail.skipChildren();
      }
    }
    return needs;
  }

  private static AuditedNeed need(JsonParser need) {
    String cap = null;
    String verdict = null;
    String reason = null;
    String rule = null;
    for (String name = need.nextName(); name != null; name = need.nextName()) {
      need.nextToken();
      switch (name) {
        case "cap" -> cap = need.getValueAsString();
        case "verdict" -> verdict = need.getValueAsString();
        case "reason" -> reason = need.getValueAsString();
        case "rule" -> rule = need.getValueAsString();
        default -> need.skipChildren();
      }
    }
    return new AuditedNeed(requireNonNull(cap), requireNonNull(verdict), reason, rule);
  }
}
