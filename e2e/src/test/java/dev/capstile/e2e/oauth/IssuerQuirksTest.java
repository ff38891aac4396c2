package dev.capstile.e2e.oauth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.capstile.e2e.support.Capstile;
import dev.capstile.e2e.support.InProcessCli;
import dev.capstile.e2e.support.ProcessResult;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A scripted server that is its own issuer, for what a well-made one never does. */
class IssuerQuirksTest {
  private static final String UNKNOWN_SCOPE = "everything";

  private final List<String> tokenRequests = new CopyOnWriteArrayList<>();
  private volatile String accepted = "first-token";
  private volatile String tokenAnswer = "{'access_token':'first-token','refresh_token':'r-one'}";
  private volatile String toolAnswer = "'result':{'content':[]}";
  private volatile String demandedScope = "";
  private volatile String metadata = "{}";
  private HttpServer server;
  private String origin;

  @TempDir Path folder;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
    origin = "http://127.0.0.1:" + server.getAddress().getPort();
    configure(origin, "{client_id: gate}");
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void aRefreshKeepsItsTokensHoweverTheRestOfTheAnswerIsSpelt() {
    login();
    for (String rest :
        List.of(
            "'refresh_token':'r-two','token_type':'bearer','expires_in':'3600','scope':['a']",
            "'refresh_token':null,'token_type':'user','expires_in':null,'scope':null",
            "'refresh_token':'','expires_in':3599.5",
            "'expires_in':'never'")) {
      accepted = "token-" + tokenRequests.size();
      tokenAnswer = "{'access_token':'%s',%s}".formatted(accepted, rest);
      call().assertExit(0);
    }
    assertThat(tokenRequests).hasSize(5).last().asString().contains("refresh_token=r-two");
  }

  @Test
  void aRefreshThatIsRefusedForAnyReasonNamesTheCommand() {
    login();
    accepted = "none";
    for (String error : List.of("invalid_client", "invalid_request", "invalid_grant")) {
      tokenAnswer = "{'error':'%s'}".formatted(error);
      assertThat(call().assertExit(1).err()).contains("capstile login notes");
    }
  }

  @Test
  void aScopeThatTheIssuerRefusesFailsOneLoginOnly() {
    login();
    demandedScope = UNKNOWN_SCOPE;
    assertThat(call().assertExit(1).err()).contains("a sign-in with the scope " + UNKNOWN_SCOPE);

    assertThat(new SigningInPerson("alice").login(folder, "notes").assertExit(1).err())
        .contains("invalid_scope", "will not add the scope " + UNKNOWN_SCOPE);
    login();
  }

  @Test
  void aScopeThatTheIssuerRefusesToAClientLeavesItsOtherCallsWorking() throws IOException {
    configure(origin, "{grant: client_credentials, client_id: gate, client_secret: a-secret}");
    demandedScope = UNKNOWN_SCOPE;
    assertThat(call().assertExit(1).err()).contains("invalid_scope", UNKNOWN_SCOPE);

    demandedScope = "";
    accepted = "second-token";
    tokenAnswer = "{'access_token':'second-token'}";
    call().assertExit(0);
  }

  @Test
  void offlineAccessThatTheIssuerListsButRefusesIsLeftOutOfTheNextLogin() {
    metadata =
        """
        {'issuer':'%s','authorization_endpoint':'%1$s/authorize','token_endpoint':'%1$s/token',
         'code_challenge_methods_supported':['S256'],'scopes_supported':['offline_access']}"""
            .formatted(origin);

    assertThat(new SigningInPerson("alice").login(folder, "notes").assertExit(1).err())
        .contains("will not add the scope offline_access");
    login();
  }

  @Test
  void anIssuerThatRegistersNoClientLeadsToAFixedRedirect() throws IOException {
    configure(origin, "{}");

    assertThat(InProcessCli.run(folder, "login", "notes", "--no-browser").assertExit(1).err())
        .contains("/callback, and give its 'client_id' and that 'redirect_uri'");
  }

  @Test
  void noPartOfALongTokenComesBackInAnError() {
    accepted = "long-token-" + "0123456789".repeat(250);
    tokenAnswer = "{'access_token':'%s'}".formatted(accepted);
    login();
    toolAnswer = "'error':{'code':7,'message':'no use for %s'}".formatted(accepted);

    assertThat(call().assertExit(1).toString()).contains("no use for").doesNotContain("long-token");
  }

  /** The scripted server is the proxy too, and only it knows the name. */
  @Test
  @Tag("process")
  void aSignInGoesThroughTheProxy() throws IOException {
    configure(
        "http://notes.corp.test",
        "{grant: client_credentials, client_id: gate, client_secret: a-secret}");

    Capstile.command("call", "notes__whoami", "--agent", "a")
        .in(folder)
        .env("http_proxy", origin)
        .run()
        .assertExit(0);
    assertThat(tokenRequests).singleElement().asString().contains("notes.corp.test");
  }

  private void configure(String site, String oauth) throws IOException {
    Files.writeString(
        folder.resolve("capstile.yaml"),
        """
        version: 1
        store: ledger.db
        servers:
          notes: {url: "%s/mcp", timeout: 2m, oauth: %s}
        agents:
          a: {allow: [tool.notes.*]}
        """
            .formatted(site, oauth));
  }

  private void login() {
    new SigningInPerson("alice").login(folder, "notes").assertExit(0);
  }

  private ProcessResult call() {
    return InProcessCli.run(folder, "call", "notes__whoami", "--agent", "a");
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      switch (exchange.getRequestURI().getPath()) {
        case "/authorize" -> {
          boolean refused =
              List.of(UNKNOWN_SCOPE, "offline_access").contains(parameter(exchange, "scope"));
          String result = refused ? "?error=invalid_scope" : "?code=c";
          String back = parameter(exchange, "redirect_uri") + result + "&state=";
          exchange.getResponseHeaders().add("Location", back + parameter(exchange, "state"));
          send(exchange, 302, "{}");
        }
        case "/token" -> {
          tokenRequests.add(body);
          String answer = body.contains(UNKNOWN_SCOPE) ? "{'error':'invalid_scope'}" : tokenAnswer;
          send(exchange, answer.contains("error") ? 400 : 200, answer);
        }
        case "/.well-known/oauth-authorization-server" -> send(exchange, 200, metadata);
        case "/mcp" -> answerMcp(exchange, Json.MAPPER.readTree(body));
        default -> send(exchange, 404, "{}");
      }
    }
  }

  private void answerMcp(HttpExchange exchange, JsonNode request) throws IOException {
    if (!("Bearer " + accepted).equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
      send(exchange, 401, "{}");
    } else if (!demandedScope.isEmpty()
        && request.path("method").asString("").equals("tools/call")) {
      String challenge = "Bearer error=insufficient_scope, scope=" + demandedScope;
      exchange.getResponseHeaders().add("WWW-Authenticate", challenge);
      send(exchange, 403, "{}");
    } else if (!request.has("id")) {
      send(exchange, request.has("method") ? 202 : 405, "{}");
    } else {
      String answer =
          switch (request.path("method").asString()) {
            case "initialize" ->
                "'result':{'protocolVersion':'2025-11-25','capabilities':{'tools':{}}}";
            case "tools/list" ->
                "'result':{'tools':[{'name':'whoami','inputSchema':{'type':'object'}}]}";
            case "tools/call" -> toolAnswer;
            default -> "'error':{'code':-32601,'message':'no such method'}";
          };
      send(exchange, 200, "{'jsonrpc':'2.0','id':%s,%s}".formatted(request.get("id"), answer));
    }
  }

  private static String parameter(HttpExchange exchange, String name) {
    String query = "&" + exchange.getRequestURI().getRawQuery();
    return URLDecoder.decode(query.replaceFirst(".*&" + name + "=([^&]*).*", "$1"), UTF_8);
  }

  private static void send(HttpExchange exchange, int status, String json) throws IOException {
    byte[] body = json.replace('\'', '"').getBytes(UTF_8);
    exchange.getResponseHeaders().add("Content-Type", "application/json");
    exchange.sendResponseHeaders(status, body.length);
    exchange.getResponseBody().write(body);
  }
}
