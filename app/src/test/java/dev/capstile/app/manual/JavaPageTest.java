package dev.capstile.app.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.Agent;
import dev.capstile.ApprovalRequest;
import dev.capstile.Caller;
import dev.capstile.Harness;
import dev.capstile.Tool;
import dev.capstile.audit.Ledger;
import dev.capstile.call.Call;
import dev.capstile.ledger.Ledgers;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The code of docs/guides/java.md, compiled and run. {@code FrameworksPageTest} has the other
 * page's.
 */
public final class JavaPageTest {
  /** What the page's excerpts take for granted. */
  public static class Surroundings {
    protected final String userId = "ann";
    protected final String tenantId = "acme";
    protected final String traceId = "t1";
    protected final Map<String, Object> args = Map.of("order", "1042");
    protected final List<ApprovalRequest> reviewQueue = new ArrayList<>();
    protected final Tool refund =
        Tool.write("refund", _ -> "refunded").needs("shop.refund on order:{order}");
    protected final Caller caller = Caller.agent("support");
    protected final Call call = Call.of("refund", args);
    protected final Ledger ledger;
    protected final Harness harness;

    protected Surroundings(Ledger ledger) {
      this.ledger = ledger;
      Agent support = Agent.named("support").allow("shop.refund on order:*");
      harness = Harness.builder(ledger).agent(support).tool(refund).build();
    }
  }

  @Test
  void everyExampleRunsAndItsCallsSucceed(@TempDir Path folder)
      throws IOException, ReflectiveOperationException {
    String blocks =
        ManualPage.of("docs/guides/java.md").blocks("java").stream()
            .map(block -> "{\n" + block.replace("Path.of(", "folder.resolve(") + "}\n")
            .collect(Collectors.joining());
    compile(Files.writeString(folder.resolve("Examples.java"), program(blocks)));
    List<String> calls = new ArrayList<>();

    try (Ledger ledger = Ledgers.open(folder.resolve("ledger.db"));
        var loader =
            new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
      loader.loadClass("Examples").getConstructors()[0].newInstance(folder, ledger);
      ledger.forEachCall(entry -> calls.add(entry.tool() + " " + entry.outcome()));
    }

    assertThat(calls).containsExactly("github.read success", "refund success");
  }

  @Test
  void noOtherPageHasJava() throws IOException {
    assertThat(ManualPage.all())
        .filteredOn(page -> !page.blocks("java").isEmpty())
        .map(ManualPage::toString)
        .containsExactly(
            "docs/guides/frameworks.md", "docs/guides/java.md", "docs/guides/spring-boot.md");
  }

  @Test
  void theJavaOfTheSpringBootPageIsInItsExample() throws IOException {
    Path sources = Path.of("../examples/refund-agent/src/main/java/example");
    String example =
        Files.readString(sources.resolve("Endpoints.java"))
            + Files.readString(sources.resolve("Shop.java"));

    assertThat(ManualPage.of("docs/guides/spring-boot.md").blocks("java"))
        .isNotEmpty()
        .allSatisfy(block -> assertThat(example).containsIgnoringWhitespaces(block));
  }

  private static String program(String blocks) {
    return """
      import dev.capstile.*;
      import dev.capstile.audit.*;
      import dev.capstile.call.*;
      import dev.capstile.ledger.Ledgers;
      import dev.capstile.policy.*;
      import java.nio.file.Path;
      import java.time.Duration;
      import java.util.List;
      import java.util.Map;

      public class Examples extends %s {
        public Examples(Path folder, Ledger open) {
          super(open);
          %s
        }
      }
      """
        .formatted(Surroundings.class.getCanonicalName(), blocks);
  }

  private static void compile(Path source) {
    var messages = new StringWriter();
    var out = new PrintWriter(messages);
    String classPath = System.getProperty("java.class.path");

    int code =
        ToolProvider.findFirst("javac")
            .orElseThrow()
            .run(out, out, "-proc:none", "-cp", classPath, source.toString());

    assertThat(code).as("%s", messages).isZero();
  }
}
