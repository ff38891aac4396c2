package dev.capstile.ledger.internal.chain;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.internal.store.AuditedNeed;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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

  private record Needs(@Nullable List<AuditedNeed> needs, @Nullable Object moreNeeds) {}

  private static final ObjectReader NEEDS = READER.forType(Needs.class);

  private DetailColumns() {}

  public static Map<String, Object> read(String json) {
    return READER.readValue(json);
  }

  /**
   * The needs that a call used or was refused. A report reads millions, so the rest is skipped
   * unbuilt.
   */
  public static List<AuditedNeed> needs(String json) {
    Needs stored = NEEDS.readValue(json);
    List<AuditedNeed> needs = requireNonNullElse(stored.needs(), List.of());
    return stored.moreNeeds() == null
        ? needs
        : Stream.concat(
                needs.stream(), AuditedNeed.usedNotes(stored.moreNeeds()).map(AuditedNeed::read))
            .toList();
  }
}
