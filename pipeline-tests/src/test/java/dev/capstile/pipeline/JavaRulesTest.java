package dev.capstile.pipeline;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.Agent;
import dev.capstile.Harness;
import dev.capstile.Tool;
import dev.capstile.audit.Ledger;
import dev.capstile.ledger.Ledgers;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The builder holds each deny against the program's own tools. */
final class JavaRulesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "shop.refnud on order:7, write shop.refund",
    "shop.refund on orders:7, on order:*",
    "refund, write shop.refund",
    "tool.refund, write shop.refund"
  })
  void aDenyThatMissesItsToolIsRefused(String deny, String advice) {
    assertThatThrownBy(() -> build(deny))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(advice);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"shop.cancel on order:7", "fs.delete", "fs.* on file:.env", "tool.lookUp"})
  void aDenyForAToolThatAFrameworkAddsLaterIsKept(String deny) {
    assertThatCode(() -> build(deny)).doesNotThrowAnyException();
  }

  private void build(String deny) {
    try (Ledger ledger = Ledgers.open(folder.resolve("ledger.db"))) {
      Harness.builder(ledger)
          .tool(Tool.write("refund", call -> "paid").needs("shop.refund on order:{order}"))
          .agent(Agent.named("a").allow("*"))
          .deny(deny)
          .build();
    }
  }
}
