package dev.capstile.bench.history;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.capstile.call.Field;
import dev.capstile.insight.console.Console;
import dev.capstile.internal.approvals.ApprovalDetails;
import dev.capstile.internal.call.CallerKey;
import dev.capstile.internal.call.Ids;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.store.AuditCursor;
import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.PageMarker;
import dev.capstile.internal.store.Store;
import dev.capstile.service.token.CredentialOperations;
import dev.capstile.service.token.OperatorLogins;
import dev.capstile.service.token.TokenLogins;
import dev.capstile.service.web.WebRequest;
import dev.capstile.service.web.WebResponse;
import dev.capstile.service.web.WebRoute;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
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
    Map<Field, String> fields = oldest.call().fields();
    String actor = requireNonNull(fields.get(Field.ACTOR_ID));
    List<Map<String, String>> filters =
        List.of(
            Map.of("outcome", "error"),
            Map.of("outcome", "blocked", "since", "24h"),
            Map.of("agent", "AGENT-0", "actorId", actor, "since", "15d", "until", "14d"),
            Map.of("agent", "agent-0", "tool", "shop__get"),
            Map.of("resource", "acme/"),
            Map.of("resource", "no such thing"),
            Map.of("reason", "out_of_scope", "door", "mcp", "workspaceId", "default"),
            Map.of("capability", "fs.write"),
            Map.of("rule", requireNonNullElse(oldest.needs().getFirst().rule(), "none")),
            Map.of("runId", requireNonNull(fields.get(Field.RUN_ID))),
            Map.of("sessionId", requireNonNull(fields.get(Field.SESSION_ID))),
            Map.of("traceId", requireNonNull(fields.get(Field.TRACE_ID))),
            Map.of(
                "before",
                new PageMarker(now.minus(Duration.ofDays(21)), oldest.position()).text()));
    filters.forEach(filter -> visits.add(new Visit(session, "/calls", filter)));
    Stream.of(Map.<String, String>of(), filters.get(2), filters.get(4))
        .forEach(filter -> visits.add(new Visit(session, "/resources", filter)));
    visits.add(new Visit(session, "/export/calls.csv", filters.get(2)));
    Stream.of("actorId", "tool", "resource")
        .forEach(
            field ->
                visits.add(
                    new Visit(
                        session, "/console/suggestions", Map.of("field", field, "text", "e"))));
    visits.add(new Visit(session, "/agents/{id}", Map.of("id", oldest.agentId())));
    visits.add(new Visit(session, "/approvals/{id}", Map.of("id", request(store, oldest))));
    visits.add(new Visit(session, "/calls/{id}", Map.of("id", oldest.callId())));
    Map<String, Runnable> pages = new LinkedHashMap<>();
    visits.forEach(visit -> pages.put(visit.name(), () -> visit.make(routes)));
    return pages;
  }

  /** Makes a request wait, for a call like this one. */
  private static String request(Store store, AuditedCall like) {
    String id = Ids.shortId("apr");
    List<String> needs = List.of(like.needs().getFirst().cap());
    String details =
        new ApprovalDetails(
                like.tool(),
                Map.of("amount", 500),
                Map.of(),
                null,
                List.of(),
                needs,
                needs,
                null,
                null,
                null,
                false,
                null)
            .encode()
            .orElseThrow();
    store
        .journal()
        .run(
            ledger ->
                ledger
                    .approvals()
                    .add(
                        new Approval(
                            id,
                            id,
                            like.agentId(),
                            ledger.now(),
                            ledger.now().plus(Duration.ofMinutes(15)),
                            null,
                            details,
                            null),
                        new CallerKey(like.agentId(), "", "")));
    return id;
  }

  private record Visit(OperatorLogins.Session session, String path, Map<String, String> parameters)
      implements WebRequest {
    String name() {
      return "page "
          + path
          + (parameters.isEmpty() || path.contains("{") ? "" : " " + new TreeMap<>(parameters));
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
