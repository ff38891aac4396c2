package dev.capstile.pipeline.token;

import dev.capstile.call.Reason;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.store.AuditCursor;
import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.Token;
import dev.capstile.internal.store.TokenReader;
import dev.capstile.ledger.Database;
import dev.capstile.ledger.internal.sqlite.SqliteStore;
import dev.capstile.service.token.AgentTokens;
import dev.capstile.service.token.CredentialOperations;
import dev.capstile.service.token.TokenLogins;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** One ledger opened twice, as by a gateway and by the commands, with a hand-advanced clock. */
@ParameterizedClass
@MethodSource("dev.capstile.ledger.Database#inThisRun")
abstract class TokenFixture {
  static final String PEER = "192.0.2.7";
  static final Duration TTL = Duration.ofHours(8);

  @Parameter Database database;
  @TempDir Path folder;
  volatile Instant now = Instant.parse("2027-01-31T09:00:00Z");
  final Clock clock = ((InstantSource) () -> now).withZone(ZoneOffset.UTC);
  final AtomicInteger lookUps = new AtomicInteger();
  final AtomicInteger checks = new AtomicInteger();
  volatile Runnable afterLookUp = () -> {};
  Database.Place place;
  Store gateway;
  Store commands;
  CredentialOperations tokens;
  TokenLogins logins;

  @BeforeEach
  void open() {
    place = database.newPlace(folder, clock);
    gateway = place.open();
    commands = place.open();
    tokens = new CredentialOperations(commands.journal());
    logins = new TokenLogins(new CountingReader(), gateway.journal(), clock);
  }

  @AfterEach
  void close() {
    Stream.of(gateway, commands).filter(Objects::nonNull).forEach(Store::close);
  }

  void advance(Duration time) {
    now = now.plus(time);
  }

  AgentTokens.Created create() {
    return tokens.createToken(
        new Operator("operator"), new AgentTokens.Terms(Identity.of("clerk"), TTL, null));
  }

  Identity logIn(AgentTokens.Created created) throws Refusal {
    return logins.authenticate(created.secret().reveal(), PEER);
  }

  Reason refusalOf(String text) {
    return refusalOf(text, PEER);
  }

  Reason refusalOf(String text, String peer) {
    try {
      throw new AssertionError("logged in as " + logins.authenticate(text, peer));
    } catch (Refusal refusal) {
      return refusal.toOutcome("call").reason();
    }
  }

  /** Well formed, but from another ledger. */
  String foreignToken() {
    try (Store other = SqliteStore.open(folder.resolve("other.db"), clock)) {
      var terms = new AgentTokens.Terms(Identity.of("clerk"), TTL, null);
      return new CredentialOperations(other.journal())
          .createToken(new Operator("operator"), terms)
          .secret()
          .reveal();
    }
  }

  /** The events of a type, once all that the gateway has queued is written. */
  List<ChainEntry.Event> events(String type) {
    gateway.journal().run(ledger -> {});
    List<ChainEntry.Event> events = new ArrayList<>();
    commands
        .audit()
        .events(AuditFilter.ALL)
        .forEach(AuditCursor.START, row -> events.add(row.event()));
    return events.stream().filter(event -> event.type().equals(type)).toList();
  }

  private final class CountingReader implements TokenReader {
    @Override
    public Optional<Token> byHash(String hash) {
      lookUps.incrementAndGet();
      Optional<Token> found = gateway.tokens().byHash(hash);
      afterLookUp.run();
      return found;
    }

    @Override
    public Optional<Token> byId(String id) {
      lookUps.incrementAndGet();
      return gateway.tokens().byId(id);
    }

    @Override
    public List<Token> all() {
      return gateway.tokens().all();
    }

    @Override
    public long revocations() {
      checks.incrementAndGet();
      return gateway.tokens().revocations();
    }
  }
}
