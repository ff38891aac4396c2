package dev.capstile.ledger.internal.retention;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.ChainHead;
import dev.capstile.ledger.internal.chain.EntryRange;
import dev.capstile.ledger.internal.chain.HeadLists;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What an archive holds of one chain: the entries that follow {@code after}, up to {@code through}.
 */
record ArchivedRange(ChainHead after, ChainHead through) {
  private static final String FORMAT = "capstile-archive-1";

  String chain() {
    return after.chain();
  }

  EntryRange range() {
    return new EntryRange(chain(), after.seq() + 1, through.seq());
  }

  static long entries(List<ArchivedRange> parts) {
    return parts.stream().mapToLong(part -> part.range().size()).sum();
  }

  /** An archive's first line. */
  static String header(List<ArchivedRange> parts) {
    Map<String, Object> header = new LinkedHashMap<>();
    header.put("format", FORMAT);
    header.put("after", parts.stream().map(ArchivedRange::after).toList());
    header.put("through", parts.stream().map(ArchivedRange::through).toList());
    return Json.write(header);
  }

  /** The parts that a first line names; none if it is not an archive's. */
  static List<ArchivedRange> inHeader(@Nullable Object header) {
    List<ChainHead> after = HeadLists.parse(Json.at(header, "after")).orElse(List.of());
    List<ChainHead> through = HeadLists.parse(Json.at(header, "through")).orElse(List.of());
    if (!FORMAT.equals(Json.at(header, "format")) || after.size() != through.size()) {
      return List.of();
    }
    List<ArchivedRange> parts =
        IntStream.range(0, after.size())
            .mapToObj(i -> new ArchivedRange(after.get(i), through.get(i)))
            .toList();
    return parts.stream().allMatch(ArchivedRange::isWellFormed) ? parts : List.of();
  }

  private boolean isWellFormed() {
    return chain().equals(through.chain()) && after.seq() >= 0 && after.seq() < through.seq();
  }
}
