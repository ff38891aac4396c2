package dev.capstile.ledger.internal.chain;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.ChainHead;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the lists of heads in checkpoints, archives and events. */
public final class HeadLists {
  private HeadLists() {}

  /** Empty if the JSON is not a well-formed list of heads. */
  public static Optional<List<ChainHead>> parse(@Nullable Object json) {
    if (!(json instanceof List<?> elements)) {
      return Optional.empty();
    }
    List<ChainHead> heads = new ArrayList<>();
    for (Object element : elements) {
      Map<String, @Nullable Object> head = Json.asObject(element);
      if (!(head.get("chain") instanceof String chain
          && head.get("seq") instanceof Number seq
          && head.get("hash") instanceof String hash)) {
        return Optional.empty();
      }
      heads.add(new ChainHead(chain, seq.longValue(), hash));
    }
    return Optional.of(heads);
  }
}
