package dev.capstile.ledger.internal.postgres;

import dev.capstile.Caller;
import dev.capstile.Tool;
import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import dev.capstile.internal.config.StoreLocation;
import dev.capstile.internal.store.Store;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** An empty schema, and the nodes that a test opens on it. */
public abstract class NodesFixture {
  protected static final Caller CLERK = Caller.agent("clerk");

  @TempDir protected Path folder;
  protected StoreLocation.Postgres schema;

  /** The account of each payment that was made. */
  protected final List<Object> paid = new CopyOnWriteArrayList<>();

  private final List<Store> nodes = new CopyOnWriteArrayList<>();

  @BeforeEach
  protected void makeSchema() {
    schema = PostgresCluster.newSchema(folder);
  }

  @AfterEach
  protected void closeNodes() {
    nodes.forEach(Store::close);
  }

  protected Store node() {
    return closedLater(PostgresStore.open(schema));
  }

  protected Store closedLater(Store node) {
    nodes.add(node);
    return node;
  }

  protected StoreLocation.Postgres with(String parameter, String value) {
    Map<String, String> parameters = new HashMap<>(schema.parameters());
    parameters.put(parameter, value);
    return new StoreLocation.Postgres(schema.url(), parameters, schema.keyFile());
  }

  protected Tool pay(Runnable meanwhile) {
    return Tool.write(
            "pay",
            call -> {
              paid.add(call.args().get("account"));
              meanwhile.run();
              return "paid";
            })
        .needs("bank.pay on account:{account}");
  }

  protected static Call payment(String account, String key) {
    return Call.of("pay", Map.of("account", account)).withKey(key);
  }

  /** The outcome, or a refusal's reason. */
  protected static String gist(Outcome outcome) {
    return outcome instanceof Outcome.Blocked blocked ? blocked.reason().code() : outcome.code();
  }

  /** Starts them all at one moment. */
  protected static <T> List<T> together(int count, IntFunction<T> task) {
    var start = new Phaser(count);
    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      return IntStream.range(0, count)
          .mapToObj(
              i ->
                  CompletableFuture.supplyAsync(
                      () -> {
                        start.arriveAndAwaitAdvance();
                        return task.apply(i);
                      },
                      threads))
          .toList()
          .stream()
          .map(CompletableFuture::join)
          .toList();
    }
  }
}
