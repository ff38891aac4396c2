package dev.capstile.gateway.upstream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.source.InvalidConfiguration;
import dev.capstile.internal.tool.ToolReply;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class RestApiTest {
  @TempDir Path folder;
  private final RawServer server = new RawServer();

  @AfterEach
  void stop() throws IOException {
    server.close();
  }

  @Test
  void aPathArgumentIsOneEncodedSegmentSpeltAsItsNeedSpellsIt() throws Exception {
    DeclaredToolFixture tool = rest("method: get, path: '/o/{id}/{+file=a}'");

    assertThat(sent(tool, "{'id':'a/b?c','file':'x y/%2e#'}"))
        .startsWith("GET /v1/o/a%2Fb%3Fc/x%20y/%252e%23 HTTP");
    assertThat(sent(tool, "{'id':1.0e2}"))
        .startsWith("GET /v1/o/100/a HTTP")
        .contains("x-capstile-actor-id: ann");
  }

  @Test
  void noArgumentLeavesItsPlaceInThePath() throws Exception {
    DeclaredToolFixture tool = rest("method: GET, path: '/o/{id}/{+file=a}'");
    for (String args :
        List.of(
            "{}",
            "{'id':'..'}",
            "{'id':'.'}",
            "{'id':''}",
            "{'id':'../x'}",
            "{'id':[1]}",
            "{'id':'\\ud800'}",
            "{'id':1,'file':'a/../b'}",
            "{'id':1,'file':'/a'}",
            "{'id':1,'file':null}")) {
      assertThatThrownBy(() -> tool.run(args), args).isInstanceOf(Refusal.class);
    }
    assertThat(server.requests).isEmpty();
  }

  @Test
  void theRemainingArgumentsAreTheQueryOrTheBody() throws Exception {
    String args = "{'id':1,'q':'a&b=c','tag':[1,true]}";

    assertThat(sent(rest("method: GET, path: '/{id}'"), args))
        .startsWith("GET /v1/1?q=a%26b%3Dc&tag=1&tag=true HTTP");
    assertThat(sent(rest("method: POST, path: '/{id}', query: {s: '{q}', n: '{n?}'}"), args))
        .startsWith("POST /v1/1?s=a%26b%3Dc HTTP")
        .endsWith("\r\n{\"tag\":[1,true]}");
  }

  @Test
  void aFormsContentTypeGetsAForm() throws Exception {
    DeclaredToolFixture form = posting("Application/X-WWW-Form-Urlencoded; charset=utf-8");

    assertThat(sent(form, "{'a':'é &=+','n':null,'m':{'k':1.50},'t':[1,true],'l':[{'p':2}]}"))
        .endsWith("\r\na=%C3%A9%20%26%3D%2B&m%5Bk%5D=1.5&t=1&t=true&l%5B0%5D%5Bp%5D=2");
    assertThat(sent(posting("multipart/form-data"), "{'a':'x'}"))
        .containsPattern(
            "(?s)boundary=(\\S+)\r\n.*\r\n--\\1\r\nContent-Disposition: form-data; name=\"a\"\r\n\r\nx\r\n--\\1--\r\n$");
    for (String args : List.of("{'to':{'id':1},'to[id]':2}", "{'to':{'a][b':1}}", "{'a\\nb':1}")) {
      assertThatThrownBy(() -> form.run(args), args).isInstanceOf(Refusal.class);
    }
  }

  @Test
  void aWriteWithNoSchemaRefusesWhatItWouldDropOrTheServerMightMisread() throws Exception {
    DeclaredToolFixture fixed = rest("method: POST, path: '/{id}', body: {dry_run: '{dryRun?}'}");
    DeclaredToolFixture open = rest("method: POST, path: '/{id}'");

    assertThat(fixed.demand("{'id':1,'dryRun':true}").args()).hasSize(2);
    assertThatThrownBy(() -> fixed.demand("{'id':1,'draft':true}")).hasMessageContaining("draft");
    assertThat(open.demand("{'id':1,'draft':true}").args()).hasSize(2);
    assertThatThrownBy(() -> open.demand("{'id':1,'dryRun':true}")).hasMessageContaining("dryRun");
    assertThatThrownBy(() -> open.demand("{'id':1,'_id':2}")).hasMessageContaining("_id");
  }

  @Test
  void aReadForwardsOnlyWhatItsSchemaDeclaresAndNoToolAnotherMethod() throws Exception {
    DeclaredToolFixture read =
        rest("method: GET, path: '/{id}', input_schema: {properties: {page: {}}}");
    DeclaredToolFixture open = rest("method: POST, path: '/{id}'");

    assertThat(read.run("{'id':1,'page':2}")).isInstanceOf(ToolReply.Done.class);
    assertThatThrownBy(() -> read.run("{'id':1,'sudo':'root'}")).hasMessageContaining("sudo");
    assertThatThrownBy(() -> open.run("{'id':1,'_method':'DELETE'}"))
        .hasMessageContaining("_method");
  }

  @Test
  void aBodyKeepsJsonTypesAndTextStaysText() throws Exception {
    DeclaredToolFixture tool =
        rest(
            "method: PUT, path: /a, body: {n: '{n}', o: '{o?}', s: '{{{s}}} by {call.actorId}', l: [0, '{l[]}']}");

    assertThat(sent(tool, "{'n':0.10,'s':'{n}','l':[1,2],'other':1}"))
        .endsWith("\r\n{\"n\":0.10,\"s\":\"{{n}} by ann\",\"l\":[0,1,2]}");
  }

  @Test
  void aVariableIsMaskedInAFailureThatQuotesTheUrl() throws Exception {
    DeclaredToolFixture tool = rest("method: GET, path: '/${TOKEN}', query: {s: '${SIG}'}");
    String url = sent(tool, "{}").split(" ", -1)[1];
    server.answer = RawServer.response(404, Json.write(url));

    assertThat(((ToolReply.Failed) tool.run("{}")).result()).isEqualTo("/v1/***?s=***");
  }

  @Test
  void aPreviewLoadsOnlyIfItsSwitchReachesTheTool() throws Exception {
    String post = "method: POST, path: /a, ";

    assertThat(rest(post + "preview: {args: {dry: true}}").tool().mapping().preview()).isNotNull();
    assertThatThrownBy(() -> rest(post + "preview: true")).hasMessageContaining("own switch");
    assertThatThrownBy(() -> rest(post + "body: {a: 1}, preview: {args: {dry: true}}"))
        .hasMessageContaining("never reaches");
  }

  @Test
  void aMistakeInARequestDoesNotLoad() {
    for (String tool :
        List.of(
            "method: FETCH, path: /a",
            "method: GET, path: '/a?b={c}'",
            "method: GET, path: '/{a'",
            "method: GET, path: /a, body: x",
            "method: PUT, path: /a, body: {a: {b}}",
            "method: GET, path: /a, run: [ls]")) {
      assertThatThrownBy(() -> rest(tool), tool).isInstanceOf(InvalidConfiguration.class);
    }
  }

  private DeclaredToolFixture rest(String tool) throws Exception {
    return DeclaredToolFixture.load(
        folder, "rest: " + server.url() + "/v1/\ntools: {t: {" + tool + "}}");
  }

  private String sent(DeclaredToolFixture tool, String args) throws Exception {
    assertThat(tool.run(args)).isEqualTo(new ToolReply.Done(Map.of()));
    return server.requests.take();
  }

  @Test
  void aToolWithNoSchemaShowsTheArgumentsOfItsTemplates() throws Exception {
    DeclaredToolFixture tool =
        rest("method: POST, path: '/{order}/{call.actorId}', body: {a: '{sum}', b: 'x {why?}'}");

    assertThat(Json.write(tool.tool().definition().get("inputSchema")).replace('"', '\''))
        .isEqualTo(
            "{'type':'object','required':['order','sum'],'properties':{'order':{'type':'string'},'why':{'type':'string'},'sum':{}}}");
    assertThat(sent(tool, "{'order':7,'sum':1}")).startsWith("POST /v1/7/ann HTTP");
  }

  private DeclaredToolFixture posting(String type) throws Exception {
    return DeclaredToolFixture.load(
        folder,
        "rest: %s\nheaders: {content-type: '%s'}\ntools: {t: {method: POST, path: /}}"
            .formatted(server.url(), type));
  }
}
