package dev.capstile.gateway.door.http;

import static dev.capstile.gateway.door.http.LoopbackIssuer.newKey;
import static dev.capstile.gateway.door.http.LoopbackIssuer.sign;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.OctetKeyPair;
import com.nimbusds.jose.jwk.gen.OctetSequenceKeyGenerator;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jose.util.Base64URL;
import com.nimbusds.jwt.PlainJWT;
import dev.capstile.call.Field;
import dev.capstile.gateway.door.http.HttpDoorFixture.Answer;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.store.AuditCursor;
import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.AuditedEvent;
import dev.capstile.internal.writes.WriteSettings;
import dev.capstile.service.token.CredentialOperations;
import java.io.IOException;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class JwtLoginsTest {
  private static final String BY_CLIENT = "audience: gate, agent: {claim: azp}";
  private static final String METADATA = "/.well-known/oauth-protected-resource";
  private static final String OK = "200 success";
  private static final String REFUSED = "401 unauthenticated";
  private static final String UNCHECKED = "503 issuer_unavailable";

  @TempDir Path folder;
  private LoopbackIssuer issuer;
  private HttpDoorFixture rig;

  @BeforeEach
  void startIssuer() throws IOException {
    issuer = new LoopbackIssuer();
  }

  @AfterEach
  void close() {
    issuer.close();
    if (rig != null) {
      rig.close();
    }
  }

  @Test
  void claimsBindTheCallAndTheTokenGoesNoFurther() throws IOException {
    open(
        "audience: gate, agent: writer, actor: {claim: 'https://x.test/mail'}, workspace: {claim: org.id}");
    String jwt =
        issuer.sign(
            issuer.claims().claim("https://x.test/mail", "a@x.test").claim("org", Map.of("id", 7)));

    assertThat(read(jwt).gist()).isEqualTo(OK);
    assertThat(rig.postAs(jwt, HttpDoorFixture.CALL, "{'toolName':'read','actorId':'bob'}").gist())
        .isEqualTo("403 identity_mismatch");
    assertThat(rig.ran.getFirst().fields())
        .containsAllEntriesOf(Map.of(Field.ACTOR_ID, "a@x.test", Field.WORKSPACE_ID, "7"));
    assertThat(rig.audit().toString()).contains("writer", "jwt_").doesNotContain(jwt.split("\\."));
    assertThat(read(rig.token).gist()).isEqualTo(OK);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Ed25519", "Ed448"})
  void anEdDsaSignatureIsChecked(String curve) throws Exception {
    KeyPair pair = KeyPairGenerator.getInstance(curve).generateKeyPair();
    byte[] encoded = pair.getPublic().getEncoded();
    Base64URL x = Base64URL.encode(Arrays.copyOfRange(encoded, 12, encoded.length));
    issuer.key = new OctetKeyPair.Builder(Curve.parse(curve), x).keyID("k").build();
    open(BY_CLIENT + ", algorithms: [eddsa]");
    String header = Base64URL.encode("{\"alg\":\"EdDSA\",\"kid\":\"k\"}") + ".";
    String signed = header + Base64URL.encode(issuer.claims().build().toString());
    String altered = header + Base64URL.encode(issuer.claims().subject("bob").build().toString());
    var signer = Signature.getInstance(curve);
    signer.initSign(pair.getPrivate());
    signer.update(signed.getBytes(UTF_8));
    String signature = "." + Base64URL.encode(signer.sign());

    assertThat(read(signed + signature).gist()).isEqualTo(OK);
    assertThat(read(altered + signature).gist()).isEqualTo(REFUSED);
  }

  @Test
  void entraIdSpellsAScopeWithoutItsApp() throws IOException {
    open(BY_CLIENT + ", scopes: ['api://gate/tools.call']");

    assertThat(read(issuer.sign(issuer.claims().claim("scp", "a tools.call"))).gist())
        .isEqualTo(OK);
    assertThat(read(issuer.sign(issuer.claims().claim("scp", "tools"))).gist()).startsWith("403");
    assertThat(read(issuer.sign(issuer.claims().claim("scope", "tools.call"))).gist())
        .startsWith("403");
  }

  @Test
  void oneAgentHasRightsByItsUsersGroupsAndSoHaveItsRuns() throws IOException {
    open("audience: gate, agent: member, groups: {claim: realm.roles}");
    Function<Object, String> jwt =
        roles -> issuer.sign(issuer.claims().claim("realm", Map.of("roles", roles)));
    String tooMany =
        issuer.sign(issuer.claims().claim("_claim_names", Map.of("realm.roles", "src1")));
    String run =
        rig.postAs(jwt.apply(List.of("docs", "ops")), "/v1/runs", "{'caps': ['notes.use']}")
            .text("token");

    assertThat(
            Stream.of(jwt.apply(List.of("docs", "ops")), jwt.apply("docs"), run)
                .map(token -> read(token).gist()))
        .containsOnly(OK);
    assertThat(read(issuer.sign(issuer.claims())).gist()).isEqualTo("403 condition_failed");
    assertThat(read(jwt.apply(List.of("docs", "temps"))).gist()).isEqualTo("403 denied_by_rule");
    assertThat(read(tooMany).gist()).isEqualTo("403 denied_by_rule");
  }

  @Test
  void aSuspensionHoldsForAJwtAndTheRunThatItStarted() throws IOException {
    open(BY_CLIENT);
    String jwt = issuer.sign(issuer.claims());
    String run = rig.postAs(jwt, "/v1/runs", "{'caps': ['notes.use']}").text("token");

    new OperatorActions(rig.store, () -> WriteSettings.DEFAULT)
        .suspend(new Operator("test"), "writer", "ann", null);

    assertThat(List.of(read(jwt).gist(), read(run).gist())).containsOnly("403 suspended");
    assertThat(read(issuer.sign(issuer.claims().subject("bob"))).gist()).isEqualTo(OK);
  }

  @Test
  void groupsMustGiveExactlyOneAgent() throws IOException {
    open("audience: gate, agent: {claim: groups, values: {docs: writer, ops: other}}");

    assertThat(
            Stream.of(List.of("staff", "docs"), List.of("docs", "ops"), List.of("writer"), null)
                .map(groups -> read(issuer.sign(issuer.claims().claim("groups", groups))).gist()))
        .containsExactly(OK, REFUSED, REFUSED, REFUSED);
  }

  @Test
  void unsoundClaimsAreRefusedAndAuditedWithoutTheirText() throws IOException {
    open(BY_CLIENT);
    long now = Instant.now().getEpochSecond();

    assertThat(
            Stream.of(
                    issuer.claims().issuer(issuer.url + "/other"),
                    issuer.claims().audience("elsewhere"),
                    issuer.claims().claim("exp", now - 1),
                    issuer.claims().claim("nbf", now + 500),
                    issuer.claims().subject("ann\nbob"),
                    issuer.claims().claim("exp", null),
                    issuer.claims().claim("aud", null),
                    issuer.claims().claim("azp", "nobody"))
                .map(claims -> read(issuer.sign(claims)).gist()))
        .containsOnly(REFUSED);
    await().until(() -> failedLogins().size() == 5);
    assertThat(failedLogins())
        .allSatisfy(detail -> assertThat(detail).containsOnlyKeys("why", "peer"))
        .map(detail -> detail.get("why"))
        .containsExactly("wrong_issuer", "wrong_audience", "expired", "not_yet_valid", "unmapped");
    assertThat(rig.ran).isEmpty();
  }

  @Test
  void accessTokensOfTheCommonIssuersLogIn() throws IOException {
    open("audience: gate, agent: writer");
    Map.of(
            "Keycloak", "{'typ':'Bearer','azp':'gate','nonce':'n','auth_time':1,'sid':'s'}",
            "Entra ID", "{'azp':'app','azpacr':'0','scp':'use','name':'Ann','uti':'u'}",
            "Entra ID, an app for itself", "{'azp':'gate','azpacr':'1','roles':['r'],'uti':'u'}",
            "Entra ID v1", "{'appid':'app','appidacr':'1','amr':['pwd'],'uti':'u'}",
            "Auth0", "{'azp':'app','scope':'openid'}",
            "Auth0, no scope", "{'azp':'app','gty':'client-credentials'}",
            "Okta", "{'cid':'app','scp':['openid'],'auth_time':1}",
            "Cognito", "{'aud':null,'client_id':'gate','token_use':'access','auth_time':1}")
        .forEach((kind, claims) -> assertThat(readWith(claims)).as(kind).isEqualTo(OK));
    assertThat(readWith("{'aud':null,'client_id':'other','token_use':'access'}"))
        .isEqualTo(REFUSED);
  }

  @Test
  void idTokensAndSenderBoundTokensDoNotLogIn() throws IOException {
    open("audience: gate, agent: writer");
    Map.of(
            "Keycloak", "{'typ':'ID','azp':'app'}",
            "Keycloak, refresh", "{'typ':'Refresh','azp':'app','scope':'openid'}",
            "Entra ID", "{'tid':'t','uti':'u','ver':'2.0'}",
            "Auth0", "{'sid':'s','nickname':'ann'}",
            "Okta", "{'at_hash':'h','idp':'i'}",
            "Cognito", "{'token_use':'id'}",
            "with a nonce", "{'azp':'app','nonce':'n'}",
            "for its own client", "{'azp':'gate'}",
            "DPoP", "{'scope':'use','cnf':{'jkt':'k'}}",
            "mTLS", "{'scope':'use','cnf':{'x5t#S256':'c'}}")
        .forEach((kind, claims) -> assertThat(readWith(claims)).as(kind).isEqualTo(REFUSED));
    assertThat(rig.ran).isEmpty();
  }

  @Test
  void onlyTheIssuersSignatureWithAConfiguredAlgorithmCounts() throws IOException, JOSEException {
    open(BY_CLIENT + ", algorithms: rs256");
    issuer.key = new RSAKeyGenerator(2048).keyID("rsa").generate();
    var secret = new OctetSequenceKeyGenerator(256).keyID("rsa").generate();
    String good = sign(header(JWSAlgorithm.RS256, "at+jwt"), issuer.key, issuer.claims());
    String bobs =
        sign(header(JWSAlgorithm.RS256, "at+jwt"), issuer.key, issuer.claims().subject("bob"));

    assertThat(read(good).gist()).isEqualTo(OK);
    assertThat(
            Stream.of(
                    bobs.substring(0, bobs.lastIndexOf('.'))
                        + good.substring(good.lastIndexOf('.')),
                    new PlainJWT(issuer.claims().build()).serialize(),
                    sign(header(JWSAlgorithm.HS256, "JWT"), secret, issuer.claims()),
                    sign(header(JWSAlgorithm.PS256, "JWT"), issuer.key, issuer.claims()),
                    sign(header(JWSAlgorithm.RS256, "logout+jwt"), issuer.key, issuer.claims()),
                    good.substring(0, good.length() - 9),
                    "bnVsbA.bnVsbA.bnVsbA",
                    "..")
                .map(jwt -> read(jwt).gist()))
        .containsOnly(REFUSED);
  }

  @Test
  void newKeyIsFetchedAtOnceAndTheWithdrawnOneEnds() throws IOException {
    open(BY_CLIENT);
    String before = issuer.sign(issuer.claims());
    assertThat(List.of(read(before).gist(), read(before).gist())).containsOnly(OK);
    assertThat(issuer.keyFetches).hasValue(1);

    issuer.key = newKey("second");

    assertThat(read(issuer.sign(issuer.claims())).gist()).isEqualTo(OK);
    assertThat(read(before).gist()).isEqualTo(REFUSED);
  }

  @Test
  void unknownKeysDoNotEachCostAFetch() throws IOException {
    open(BY_CLIENT);

    for (int i = 0; i < 20; i++) {
      assertThat(read(sign(newKey("key" + i), issuer.claims())).gist()).isEqualTo(REFUSED);
    }

    assertThat(issuer.keyFetches).hasValueLessThan(10);
    assertThat(read(issuer.sign(issuer.claims())).gist()).isEqualTo(OK);
  }

  @Test
  void issuerThatIsDownRefusesOnlyWhatCannotBeChecked() throws IOException {
    issuer.down = true;
    open(BY_CLIENT);
    String jwt = issuer.sign(issuer.claims());
    assertThat(rig.described(HttpDoorFixture.CALL, read(jwt)).gist()).isEqualTo(UNCHECKED);
    assertThat(read(rig.token).gist()).isEqualTo(OK);

    issuer.down = false;
    assertThat(read(jwt).gist()).isEqualTo(OK);

    issuer.close();
    assertThat(read(jwt).gist()).isEqualTo(OK);
  }

  @Test
  void newKeyDuringAnOutageIsUncheckedAndNotForged() throws IOException {
    open(BY_CLIENT);
    String known = issuer.sign(issuer.claims());
    read(known);
    issuer.close();
    String unknown = sign(newKey("second"), issuer.claims());

    assertThat(Stream.of(unknown, unknown, known).map(jwt -> read(jwt).gist()))
        .containsExactly(UNCHECKED, UNCHECKED, OK);
  }

  @Test
  void discoveryMustNameTheConfiguredIssuer() throws IOException {
    issuer.discovery = Map.of("issuer", issuer.url + "/", "jwks_uri", issuer.url + "/keys");
    open(BY_CLIENT);
    assertThat(read(issuer.sign(issuer.claims())).gist()).isEqualTo(UNCHECKED);
    rig.close();

    open(BY_CLIENT + ", jwks_uri: '" + issuer.url + "/keys'");
    assertThat(read(issuer.sign(issuer.claims())).gist()).isEqualTo(OK);
  }

  @Test
  void runsEndWithTheJwtAndKeepWhatItBinds() throws IOException {
    open(BY_CLIENT);
    long expiry = Instant.now().getEpochSecond() + 300;
    String jwt = issuer.sign(issuer.claims().claim("exp", expiry));
    String terms = "{'caps':['notes.use'],'ttl':'2h'%s}";

    Answer run = rig.postAs(jwt, "/v1/runs", terms.formatted(""));
    Answer below = rig.postAs(run.text("token"), "/v1/runs", terms.formatted(""));

    assertThat(Stream.of(run, below).map(it -> Instant.parse(it.text("expiresAt"))))
        .containsOnly(Instant.ofEpochSecond(expiry));
    assertThat(read(below.text("token")).gist()).isEqualTo(OK);
    assertThat(rig.ran.getFirst().fields()).containsEntry(Field.ACTOR_ID, "ann");
    assertThat(rig.postAs(jwt, "/v1/runs", terms.formatted(",'workspaceId':'w'")).gist())
        .isEqualTo("403 identity_mismatch");
    assertThat(
            new CredentialOperations(rig.store.journal())
                .revokeToken(new Operator("test"), run.text("runId"))
                .orElseThrow()
                .below())
        .isOne();
  }

  @Test
  void challengeLeadsToTheIssuerAndNamesTheScopes() throws IOException {
    open("agent: writer, scopes: [tools]", "url: HTTPS://Gate.test:443/");
    var claims = issuer.claims().audience("https://gate.test/mcp");
    String where = "resource_metadata=\"https://gate.test" + METADATA + "\", scope=\"tools\"";

    assertThat(read("x.y.z").header("WWW-Authenticate"))
        .isEqualTo("Bearer realm=\"capstile\", error=\"invalid_token\", " + where);
    Answer narrow = read(issuer.sign(claims.claim("scope", "mail toolshed")));
    assertThat(narrow.gist()).isEqualTo("403 no_capability");
    assertThat(narrow.header("WWW-Authenticate")).endsWith("\"insufficient_scope\", " + where);
    assertThat(read(issuer.sign(claims.claim("scope", "mail tools"))).gist()).isEqualTo(OK);
    for (String path : List.of("", "/mcp")) {
      Answer metadata = rig.described(METADATA + path, rig.get(METADATA + path));
      assertThat(metadata.text("resource")).isEqualTo("https://gate.test" + path);
      assertThat(metadata.json().get("authorization_servers").toString())
          .isEqualTo(Json.write(List.of(issuer.url)));
    }
  }

  @Test
  void mcpRouteHasItsOwnMetadataAndASessionOutlastsARefresh() throws IOException {
    open(BY_CLIENT);
    String message =
        "{'jsonrpc':'2.0','id':1,'method':'%s','params':{'protocolVersion':'2025-11-25'}}";
    String initialize = message.formatted("initialize");
    assertThat(mcp("x.y.z", initialize).header("WWW-Authenticate"))
        .endsWith("resource_metadata=\"" + rig.door.url() + METADATA + "/mcp\"");

    String session = mcp(issuer.sign(issuer.claims()), initialize).header("Mcp-Session-Id");

    assertThat(
            Stream.of(issuer.claims().jwtID("refreshed"), issuer.claims().subject("bob"))
                .map(
                    claims ->
                        mcp(
                            issuer.sign(claims),
                            message.formatted("ping"),
                            "Mcp-Session-Id",
                            session))
                .map(answer -> answer.response().statusCode()))
        .containsExactly(200, 404);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          agent: writer                                      | needs an 'audience'
          audience: gate                                     | needs the key 'agent'
          audience: gate, agent: a, algorithms: HS256        | must be one of RS256
          audience: gate, agent: a, jwks_uri: http://x.test/ | must be an https:// URL
          audience: gate, agent: {claim: azp, values: {}}    | is empty
          """)
  void unsafeSettingsAreRefusedWithTheirLine(String settings, String cause) {
    assertThatThrownBy(() -> open(settings)).hasMessageContainingAll("capstile.yaml:", cause);
  }

  private void open(String settings) throws IOException {
    open(settings, "");
  }

  private void open(String settings, String nextLine) throws IOException {
    String oidc = "oidc: {issuer: '%s', %s}\n  ".formatted(issuer.url, settings);
    rig = new HttpDoorFixture(folder, oidc + nextLine, HttpLimits::of);
  }

  private Answer mcp(String bearer, String json, String... more) {
    var headers =
        Stream.of(
            "Content-Type", "application/json", "Accept", "application/json, text/event-stream");
    return rig.postAs(
        bearer, "/mcp", json, Stream.concat(headers, Stream.of(more)).toArray(String[]::new));
  }

  /** Calls with a token that has these claims, in JSON with single quotes, and names no client. */
  private String readWith(String json) {
    var claims = issuer.claims().claim("azp", null);
    Json.asObject(Json.parse(json.replace('\'', '"'))).forEach(claims::claim);
    return read(issuer.sign(claims)).gist();
  }

  private Answer read(String bearer) {
    return rig.postAs(bearer, HttpDoorFixture.CALL, "{'toolName':'read'}");
  }

  private List<Map<String, Object>> failedLogins() {
    return rig.store.audit().events(AuditFilter.ALL).page(AuditCursor.START, 100).rows().stream()
        .map(AuditedEvent::event)
        .filter(event -> event.type().equals("login_failed"))
        .map(event -> event.detail())
        .toList();
  }

  private static JWSHeader.Builder header(JWSAlgorithm algorithm, String type) {
    return new JWSHeader.Builder(algorithm).type(new JOSEObjectType(type));
  }
}
