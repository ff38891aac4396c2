package dev.capstile.gateway.door.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jwt.JWTClaimsSet;
import dev.capstile.gateway.door.http.oidc.OidcOperators;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.store.OperatorRole;
import dev.capstile.service.token.Issuer;
import dev.capstile.service.token.OperatorIssuer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What an issuer may answer to a sign-in. A real one is in {@code IssuerSignInTest}. */
class OidcOperatorsTest {
  private static final OperatorIssuer.Attempt ATTEMPT =
      new OperatorIssuer.Attempt("seed", "https://gate.example/sign-in/callback");

  private LoopbackIssuer issuer;
  private OidcOperators operators;
  private volatile String idToken = "";

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    issuer = new LoopbackIssuer();
    var discovery = new HashMap<>(issuer.discovery);
    discovery.put("authorization_endpoint", issuer.url + "/authorize");
    discovery.put("token_endpoint", issuer.url + "/token");
    issuer.discovery = discovery;
    issuer.serve("/realm/token", () -> Map.of("id_token", idToken));
    String yaml =
        """
        version: 1
        serve:
          oidc: {issuer: "URL", audience: gate, agent: writer, actor: {claim: email}}
          sign_in: {client_id: console, roles: {viewer: staff, admin: [ops]}}
        """;
    Path file = Files.writeString(folder.resolve("capstile.yaml"), yaml.replace("URL", issuer.url));
    YamlNode serve = ConfigurationFile.load(file, _ -> null).root().require("serve");
    operators = new OidcOperators(ServeSettings.read(serve).signIn(), JsonHash.SHA_256);
  }

  @AfterEach
  void close() {
    issuer.close();
  }

  private String sent(String parameter) throws Refusal {
    return operators.begin(ATTEMPT).replaceFirst(".*[?&]" + parameter + "=([^&]*).*", "$1");
  }

  private JWTClaimsSet.Builder claims() throws Refusal {
    return issuer
        .claims()
        .audience("console")
        .claim("azp", null)
        .claim("iat", Instant.now().getEpochSecond())
        .claim("nonce", sent("nonce"))
        .claim("email", "ann@example.com")
        .claim("groups", List.of("staff", "ops"));
  }

  private Operator finish(String token) throws Exception {
    idToken = token;
    return operators.finish(ATTEMPT, sent("state"), "code");
  }

  @Test
  void theOperatorIsNamedAsCallsNameTheirActorAndHasTheirHighestRole() throws Exception {
    assertThat(finish(issuer.sign(claims())))
        .isEqualTo(new Operator("ann@example.com", OperatorRole.ADMIN, List.of("ops", "staff")));
  }

  @Test
  void nothingButThisSignInsOwnTokenWithARoleIsTaken() throws Exception {
    for (String token :
        List.of(
            LoopbackIssuer.sign(LoopbackIssuer.newKey("first"), claims()),
            issuer.sign(claims().audience("gate")),
            issuer.sign(claims().issuer("https://other.example")),
            issuer.sign(claims().claim("nonce", "another")),
            issuer.sign(claims().claim("exp", 1000L)),
            issuer.sign(claims().claim("email_verified", false)),
            issuer.sign(claims().claim("groups", List.of("interns"))),
            "not a token")) {
      assertThatThrownBy(() -> finish(token)).isInstanceOf(Issuer.Rejected.class);
    }
    idToken = issuer.sign(claims());
    var otherBrowser = new OperatorIssuer.Attempt("other seed", ATTEMPT.callback());
    assertThatThrownBy(() -> operators.finish(otherBrowser, sent("state"), "code"))
        .hasMessage("wrong_state");
  }

  @Test
  void anIssuerThatIsDownIsNamedAsTheCause() {
    issuer.down = true;

    assertThatThrownBy(() -> operators.begin(ATTEMPT)).hasMessage("the issuer is out of reach");
  }
}
