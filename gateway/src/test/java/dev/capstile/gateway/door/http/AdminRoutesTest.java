package dev.capstile.gateway.door.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.gateway.door.http.HttpDoorFixture.Answer;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.store.OperatorRole;
import dev.capstile.service.token.CredentialOperations;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Every answer is also held against the OpenAPI description. */
class AdminRoutesTest {
  private static final String APPROVE = "/approvals/{id}/approve";
  private static final String SUSPEND = "/agents/{agent}/suspend";

  private HttpDoorFixture rig;
  private String admin;
  private String editor;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    rig = new HttpDoorFixture(folder, "", HttpLimits::of);
    admin = key(OperatorRole.ADMIN, false);
    editor = rig.token(Identity.of("editor"));
  }

  @AfterEach
  void close() {
    rig.close();
  }

  @Test
  void aCallerSeesItsRequestApprovedOrRejected() {
    Answer yes = edit("yes");
    Answer no = edit("no");
    String approver = key(OperatorRole.APPROVER, false);
    assertThat(lookUp(yes).text("approval")).isEqualTo("waiting");
    assertThat(
            get("/approvals/{id}", "/approvals/" + yes.text("approvalId"))
                .json()
                .at("/args/text")
                .asString())
        .isEqualTo("yes");

    assertThat(post(approver, APPROVE, yes.text("approvalId"), "").text("approval"))
        .isEqualTo("approved");
    post(approver, "/approvals/{id}/reject", no.text("approvalId"), "{'why': '100% wrong'}");

    assertThat(post(approver, APPROVE, no.text("approvalId"), "").gist())
        .isEqualTo("409 already_answered");
    assertThat(lookUp(yes).text("approval")).isEqualTo("approved");
    assertThat(lookUp(no).text("approval")).isEqualTo("rejected");
    assertThat(lookUp(no).text("message")).endsWith("100% wrong");
    assertThat(edit("yes").gist()).isEqualTo("200 success");
    assertThat(lookUp(yes).text("approval")).isEqualTo("used");
    assertThat(post(approver, APPROVE, yes.text("approvalId"), "").gist())
        .isEqualTo("404 unknown_approval");
  }

  @Test
  void onlyAnOperatorsKeyWithTheRoleActs() {
    String id = edit("a").text("approvalId");

    assertThat(
            Stream.of(editor, key(OperatorRole.ADMIN, true), key(OperatorRole.VIEWER, false))
                .map(bearer -> post(bearer, APPROVE, id, "").gist()))
        .containsExactly("401 unauthenticated", "401 unauthenticated", "403 not_permitted");
    assertThat(post(key(OperatorRole.APPROVER, false), SUSPEND, "editor", "").gist())
        .isEqualTo("403 not_permitted");
    assertThat(edit("a").gist()).isEqualTo("202 pending");
  }

  @Test
  void aSuspensionHoldsAtOnceAndAMistypedOneChangesNothing() {
    for (String body :
        List.of("{'actor': 'ann'}", "{'actorId': ' '}", "{'actorId': 7}", "[]", "actorId=ann")) {
      assertThat(post(admin, SUSPEND, "editor", body).gist())
          .as(body)
          .isEqualTo("400 invalid_arguments");
    }
    assertThat(rig.postAs(admin, "/v1/admin/agents/editor/suspend?actorId=ann", "").gist())
        .isEqualTo("400 invalid_arguments");
    assertThat(post(admin, SUSPEND, "editr", "").gist()).isEqualTo("404 unknown_agent");
    assertThat(edit("a").gist()).isEqualTo("202 pending");

    assertThat(post(admin, SUSPEND, "editor", "{'actorId': 'ann'}").text("suspended"))
        .isEqualTo("true");
    assertThat(edit("a").gist()).isEqualTo("403 suspended");
    assertThat(
            post(admin, "/agents/{agent}/resume", "editor", "{'actorId': 'ann'}").text("suspended"))
        .isEqualTo("false");
    assertThat(edit("a").gist()).isEqualTo("202 pending");
  }

  @Test
  void anUnknownWriteIsFoundResolvedAndItsActorErased() {
    String write = HttpDoorFixture.write("lose", "k");
    rig.post(write);
    edit("a");
    String id = get("/calls", "/calls?outcome=unknown").json().at("/calls/0/callId").asString();
    String resolve = "/calls/{id}/resolve";

    assertThat(post(admin, resolve, id, "{}").gist()).isEqualTo("400 invalid_arguments");
    assertThat(post(admin, resolve, "call_1", "{'happened': true}").gist())
        .isEqualTo("404 unknown_call");
    assertThat(post(admin, resolve, id, "{'happened': true}").text("callId")).isEqualTo(id);
    assertThat(post(admin, resolve, id, "{'happened': false}").gist())
        .isEqualTo("409 already_settled");
    assertThat(post(admin, "/erase", "", "{'actorId': 'ann'}").text("requests")).isEqualTo("1");
    assertThat(rig.post(write).gist()).isEqualTo("200 replayed");
  }

  @ParameterizedTest
  @CsvSource({"approvals, approvals", "calls, calls", "suspensions, suspensions", "audit, entries"})
  void smallPagesAddUpToTheWholeList(String route, String member) {
    for (String name : List.of("a", "b", "c", "d", "e")) {
      edit(name);
      post(admin, SUSPEND, "writer", "{'actorId': '" + name + "'}");
    }
    String path = "/" + route;
    List<JsonNode> paged = new ArrayList<>();
    Answer page = get(path, path + "?limit=2");
    while (!page.json().get(member).isEmpty()) {
      assertThat(page.json().get(member).size()).isLessThanOrEqualTo(2);
      page.json().get(member).forEach(paged::add);
      if (page.json().get("next").isNull()) {
        break;
      }
      page = get(path, path + "?limit=2&after=" + page.text("next"));
    }

    assertThat(paged)
        .hasSizeGreaterThan(4)
        .containsExactlyElementsOf(get(path, path).json().get(member));
    assertThat(get(path, path + "?after=x").gist()).isEqualTo("400 invalid_arguments");
    assertThat(get(path, path + "?limit=0").gist()).isEqualTo("400 invalid_arguments");
  }

  private String key(OperatorRole role, boolean metricsOnly) {
    var holder = new Operator(role.code(), role, List.of());
    return new CredentialOperations(rig.store.journal())
        .createKey(new Operator("test"), holder, Duration.ofHours(1), metricsOnly)
        .secret()
        .reveal();
  }

  private Answer edit(String text) {
    String call =
        "{'toolName':'edit','args':{'name':'law','text':'%s'},'idempotencyKey':'%<s',%s}"
            .formatted(text, HttpDoorFixture.FIELDS);
    return rig.postAs(editor, HttpDoorFixture.CALL, call);
  }

  private Answer lookUp(Answer pending) {
    var request = rig.request("/v1/calls/" + pending.text("callId"));
    return rig.described(
        "/v1/calls/{id}", rig.send(request.setHeader("Authorization", "Bearer " + editor)));
  }

  private Answer get(String route, String address) {
    var request = rig.request("/v1/admin" + address).setHeader("Authorization", "Bearer " + admin);
    return rig.described("/v1/admin" + route, rig.send(request));
  }

  private Answer post(String bearer, String route, String id, String body) {
    String path = "/v1/admin" + route;
    return rig.described(path, rig.postAs(bearer, path.replaceAll("\\{\\w+}", id), body));
  }
}
