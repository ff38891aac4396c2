package dev.capstile.bench.history;

import dev.capstile.insight.console.Console;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.store.AuditCursor;
import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.Store;
import dev.capstile.service.token.CredentialOperations;
import dev.capstile.service.token.OperatorLogins;
import dev.capstile.service.token.TokenLogins;
import dev.capstile.service.web.WebRequest;
import dev.capstile.service.web.WebResponse;
import dev.capstile.service.web.WebRoute;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The console's pages for a signed-in operator, from the session's check to the last tag. */
final class ConsolePages {
  private ConsolePages() {}

  /** The pages as they are at the time of the ledger's newest call. */
  static Map<String, Runnable> of(Store store, Path configuration) throws Refusal {
    AuditedCall oldest =
        store.audit().calls(AuditFilter.ALL).page(AuditCursor.START, 1).rows().getFirst();
    Instant now =
        store.audit().history().newest(AuditFilter.ALL, null, 1).calls().getFirst().time();
    ConfigurationFile file = ConfigurationFile.load(configuration, System::getenv);
    Policy policy = Policy.compile(file.policy());
    OperatorLogins logins =
        new TokenLogins(store.tokens(), store.journal(), Clock.systemUTC()).operators(store);
    OperatorLogins.Session session =
        logins.signIn(
            new CredentialOperations(store.journal())
                .createLink(new Operator("bench"))
                .secret()
                .reveal(),
            "");
    List<WebRoute> routes =
        new Console(
                store,
                logins,
                () -> policy,
                new OperatorActions(store, file::writes),
                Clock.fixed(now, ZoneOffset.UTC))
            .routes();

    List<Visit> visits = new ArrayList<>();
    Stream.of("Hour", "Day", "Week", "Month")
        .forEach(span -> visits.add(new Visit(session, "/", Map.of("last", span))));
    Stream.of("/calls", "/approvals", "/unknown", "/agents")
        .forEach(path -> visits.add(new Visit(session, path, Map.of())));
    visits.add(new Visit(session, "/calls", Map.of("outcome", "error")));
    visits.add(new Visit(session, "/calls/{id}", Map.of("id", oldest.callId())));
    Map<String, Runnable> pages = new LinkedHashMap<>();
    visits.forEach(visit -> pages.put(visit.name(), () -> visit.make(routes)));
    return pages;
  }

  private record Visit(OperatorLogins.Session session, String path, Map<String, String> parameters)
      implements WebRequest {
    String name() {
      return "page " + path + (parameters.isEmpty() || path.contains("{") ? "" : " " + parameters);
    }

    void make(List<WebRoute> routes) {
      WebRoute route =
          routes.stream().filter(one -> one.path().equals(path)).findFirst().orElseThrow();
      try {
        WebResponse response = route.handler().handle(this);
        if (response.status() != 200) {
          throw new IllegalStateException(name() + " answered " + response);
        }
      } catch (Refusal refusal) {
        throw new IllegalStateException(refusal);
      }
    }

    @Override
    public String peer() {
      return "127.0.0.1";
    }

    @Override
    public Set<String> queryNames() {
      return parameters.keySet();
    }

    @Override
    public String body() {
      return "";
    }

    @Override
    public String origin() {
      return "http://127.0.0.1";
    }

    @Override
    public boolean isSecure() {
      return false;
    }

    @Override
    public @Nullable String bearer() {
      return null;
    }

    @Override
    public Optional<String> header(String name) {
      return Optional.of(session.proof().reveal()).filter(proof -> name.equals("Capstile-Proof"));
    }

    @Override
    public List<String> cookies(String name) {
      return List.of(session.cookie());
    }

    @Override
    public String parameter(String name) {
      return parameters.getOrDefault(name, "");
    }
  }
}
