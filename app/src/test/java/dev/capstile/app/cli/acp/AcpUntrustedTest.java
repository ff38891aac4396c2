package dev.capstile.app.cli.acp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.internal.call.Identity;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AcpUntrustedTest extends AcpFixture {
  @BeforeEach
  void openATurn() throws Exception {
    start(flags(Identity.of("wary")), "fake");
    prompt("s", "{}");
  }

  @Test
  void aPageThatTheAgentFetchedByItselfCountsAsRead() throws Exception {
    update("s", "{'sessionUpdate':'tool_call','toolCallId':'t','title':'Fetch','kind':'fetch'}");
    update("s", "{'sessionUpdate':'tool_call_update','toolCallId':'t','status':'completed'}");

    assertThat(call("s", "publish")).isEqualTo("untrusted_session");
  }

  @Test
  void aForkHasReadWhatItsOriginalHasAndANewSessionNothing() throws Exception {
    reached("s", "read");

    editor.ask(
        100, "session/fork", "{'sessionId':'s','cwd':'%s','mcpServers':[]}".formatted(project));
    var fork = agent.next("session/fork");
    servers.put("copy", fork.at("/params/mcpServers/0"));
    agent.answer(fork, "{'sessionId':'copy'}");
    editor.next();
    prompt("copy", "{}");
    open("session/new", "other", project, "[]");
    prompt("other", "{}");

    assertThat(call("copy", "publish")).isEqualTo("untrusted_session");
    assertThat(call("other", "publish")).isEqualTo("success");
  }
}
