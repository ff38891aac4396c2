package dev.capstile.e2e.frameworks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.Caller;
import dev.capstile.Harness;
import dev.capstile.Reads;
import dev.capstile.Writes;
import dev.capstile.audit.Ledger;
import dev.capstile.e2e.support.Checkout;
import dev.capstile.e2e.support.InProcessCli;
import dev.capstile.langchain4j.LangChain4jTools;
import dev.capstile.ledger.Ledgers;
import dev.capstile.springai.SpringAiTools;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.UserMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.ai.chat.client.ChatClient;

/** The code of docs/guides/frameworks.md, compiled and run with the page's configuration. */
class FrameworksPageTest {
  static class Orders {
    @org.springframework.ai.tool.annotation.Tool
    @Tool
    @Reads("orders.read on order:{order}")
    String status(long order) {
      return "shipped";
    }

    @org.springframework.ai.tool.annotation.Tool
    @Tool
    @Writes("shop.refund on order:{order}")
    String refund(long order) {
      return "refunded";
    }
  }

  interface Assistant {
    String ask(@UserMessage String question, InvocationParameters context);
  }

  private final ModelScript script =
      new ModelScript(
          ModelScript.asked("a", "status", "{'order':17}"),
          ModelScript.asked("b", "refund", "{'order':17}"),
          ModelScript.asked("c", "refund", "{'order':17}"),
          ModelScript.asked("d", "refund", "{'order':18}"));
  private final String question = script.prompt;
  private Ledger ledger;
  private Harness harness;
  private Caller caller;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("capstile.yaml"), blocks("yaml").getFirst());
    ledger = Ledgers.open(folder.resolve("ledger.db"));
    Harness harness = Harness.builder(ledger).configuration(file).build();
    Caller caller = Caller.agent("support").actingFor("ann");
    this.harness = harness;
    this.caller = caller;
  }

  @AfterEach
  void close() {
    ledger.close();
  }

  @Test
  void springAi() throws IOException {
    var model = new SpringModel();
    SpringAiTools tools = SpringAiTools.gate(harness, new Orders());

    String answer =
        ChatClient.create(model)
            .prompt(question)
            .tools(tools.usableBy(caller))
            .toolContext(SpringAiTools.context(caller))
            .call()
            .content();

    assertAsThePageSays(answer);
  }

  @Test
  void langChain4j() throws IOException {
    var model = new LangChain4jModel();
    Assistant assistant =
        AiServices.builder(Assistant.class)
            .chatModel(model)
            .toolProvider(LangChain4jTools.gate(harness, new Orders()))
            .build();

    String answer = assistant.ask(question, LangChain4jTools.context(caller));

    assertAsThePageSays(answer);
  }

  @Test
  void allJavaOnThePageIsHere() throws IOException {
    String source =
        Files.readString(
                Checkout.file(
                    "e2e/src/test/java/" + getClass().getName().replace('.', '/') + ".java"))
            .replaceAll("@org\\.springframework\\S+", "");

    assertThat(blocks("java"))
        .isNotEmpty()
        .allSatisfy(block -> assertThat(source).containsIgnoringWhitespaces(block));
  }

  @Test
  void aBrokenMappingIsNamedBeforeItsToolTurnsUp(@TempDir Path folder) throws IOException {
    String broken = blocks("yaml").getFirst().replace("dedupe", "dedup");
    Path file = Files.writeString(folder.resolve("capstile.yaml"), broken);

    assertThatThrownBy(() -> Harness.builder(ledger).configuration(file).build())
        .hasMessageContainingAll("capstile.yaml:4", "dedupe");
    InProcessCli.run(folder, "check").assertExit(2);
  }

  private void assertAsThePageSays(String answer) throws IOException {
    assertThat(answer).isEqualTo("done");
    assertThat(script.heard.get(0)).contains("shipped");
    assertThat(script.heard.get(1)).contains("refunded");
    assertThat(script.heard.get(2)).contains("\"replayed\"", "refunded");
    assertThat(script.heard.get(3).replaceAll("call_[0-9a-f]+", "call_…"))
        .isEqualTo(blocks("json").getFirst().strip());
  }

  private static List<String> blocks(String language) throws IOException {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(Files.readString(Checkout.file("docs/guides/frameworks.md")))
        .results()
        .map(block -> block.group(1))
        .toList();
  }
}
