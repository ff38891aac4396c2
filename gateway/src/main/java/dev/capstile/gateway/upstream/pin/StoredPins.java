package dev.capstile.gateway.upstream.pin;

import dev.capstile.internal.config.TextFiles;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.PinRow;
import dev.capstile.internal.store.PinRows;
import dev.capstile.internal.store.Transaction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One server's pins in the ledger, during one commit. The keys are {@link PinnedServer}'s. */
final class StoredPins {
  private final PinRows rows;
  private final Consumer<ChainEntry> audit;
  private final PinnedServer server;
  private @Nullable PinRow row;

  /** Finds the server's row, and moves it if the configuration has changed the server's address. */
  StoredPins(Transaction ledger, PinnedServer server) {
    this(ledger.pins(), ledger::append, server);
  }

  private StoredPins(PinRows rows, Consumer<ChainEntry> audit, PinnedServer server) {
    this.rows = rows;
    this.audit = audit;
    this.server = server;
    List<PinRow> named = rows.named(server.name());
    Optional<PinRow> here = named.stream().filter(this::isAtAddress).findFirst();
    Optional<PinRow> usedLast = named.stream().filter(this::isOfConfiguration).findFirst();
    row = here.or(() -> usedLast).orElse(null);
    if (row != null && !here.equals(usedLast)) {
      usedLast.ifPresent(this::leave);
      List<String> users = new ArrayList<>(here.map(PinRow::configurations).orElse(List.of()));
      users.add(server.configuration());
      put(new PinRow(server.name(), server.address(), users, row.accepted(), row.waiting()));
    }
  }

  /** Gives the same answers, but writes nothing. */
  static StoredPins readOnly(Transaction ledger, PinnedServer server) {
    return new StoredPins(new ReadOnlyRows(ledger.pins()), _ -> {}, server);
  }

  boolean exist() {
    return row != null;
  }

  Map<String, Object> accepted() {
    return decode(row == null ? null : row.accepted());
  }

  /** The definitions that a gate has seen and nobody has accepted. */
  Map<String, Object> waiting() {
    return decode(row == null ? null : row.waiting());
  }

  /**
   * Pins a server that has no pins yet, and returns what is accepted of it. With a lock file,
   * nothing is trusted on first use: the file's pins are copied, so that they outlive it.
   */
  Map<String, Object> use(Map<String, Object> listed, @Nullable PinnedDefinitions lock) {
    Map<String, Object> before = accepted();
    if (exist() && (lock == null || !server.followsLock())) {
      return before;
    }
    Map<String, Object> after =
        lock == null ? listed : server.following(lock, before, listed.keySet());
    if (exist() && PinnedDefinitions.same(before, after)) {
      return before;
    }
    accept(after);
    Map<String, Object> detail = new TreeMap<>();
    detail.put("server", server.name());
    detail.put("source", lock == null ? "first_use" : "lock_file");
    detail.put("pins", JsonHash.SHA_256.of(after));
    audit.accept(new ChainEntry.Event("server_pinned", null, "capstile", detail));
    return after;
  }

  /** Replaces the accepted definitions. The caller audits that. */
  void accept(Map<String, Object> definitions) {
    Map<String, Object> waiting = waiting();
    waiting
        .entrySet()
        .removeIf(it -> PinnedDefinitions.same(it.getValue(), definitions.get(it.getKey())));
    List<String> users = row == null ? List.of(server.configuration()) : row.configurations();
    put(new PinRow(server.name(), server.address(), users, encode(definitions), null));
    setWaiting(waiting);
  }

  void setWaiting(Map<String, Object> definitions) {
    String text = definitions.isEmpty() ? null : encode(definitions);
    if (row != null) {
      put(new PinRow(row.server(), row.address(), row.configurations(), row.accepted(), text));
    }
  }

  private boolean isAtAddress(PinRow other) {
    return other.address().equals(server.address());
  }

  private boolean isOfConfiguration(PinRow other) {
    return other.configurations().contains(server.configuration());
  }

  private void leave(PinRow old) {
    List<String> others =
        old.configurations().stream().filter(it -> !it.equals(server.configuration())).toList();
    if (others.isEmpty()) {
      rows.remove(old);
    } else {
      rows.put(new PinRow(old.server(), old.address(), others, old.accepted(), old.waiting()));
    }
  }

  private void put(PinRow next) {
    if (!next.equals(row)) {
      rows.put(next);
      row = next;
    }
  }

  private static String encode(Map<String, Object> definitions) {
    String text = Json.write(definitions);
    if (text.length() > TextFiles.MAX_BYTES) {
      throw new IllegalArgumentException(
          "the tools' definitions are larger than " + TextFiles.MAX_SIZE);
    }
    return text;
  }

  private static Map<String, Object> decode(@Nullable String text) {
    Map<String, Object> definitions = new LinkedHashMap<>();
    if (text != null) {
      Json.asObject(Json.parse(text))
          .forEach((key, definition) -> definitions.put(key, Json.asObject(definition)));
    }
    return definitions;
  }

  private record ReadOnlyRows(PinRows rows) implements PinRows {
    @Override
    public List<PinRow> named(String server) {
      return rows.named(server);
    }

    @Override
    public List<PinRow> at(String address) {
      return rows.at(address);
    }

    @Override
    public void put(PinRow row) {}

    @Override
    public void remove(PinRow row) {}
  }
}
