package dev.capstile.e2e.writes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.e2e.support.Checkout;
import dev.capstile.e2e.support.Command;
import dev.capstile.e2e.support.Node;
import dev.capstile.e2e.support.ProcessResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Has Spin search every state of the model in {@code writes.pml}. */
class WriteProtocolTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"KEYED", "KEYLESS"})
  void noStateBreaksAPromise(String calls) throws IOException {
    assertThat(search(calls, "NO_FAULT"))
        .contains("errors: 0")
        .doesNotContain("Search not completed", "max search depth too small");
  }

  @ParameterizedTest
  @CsvSource({
    "KEYLESS, FORGET_OUTDATED, noEqualWriteBeforeTold",
    "KEYED, LAPSE_FREES_KEY, noKeyHasTwoEffects",
    "KEYED, SEND_FIRST, noEffectWithoutIntent"
  })
  void eachCheckFindsAFault(String calls, String fault, String promise) throws IOException {
    assertThat(search(calls, fault)).contains("assertion violated " + promise);
  }

  private String search(String calls, String fault) throws IOException {
    Files.copy(Checkout.file("e2e/src/test/spin/writes.pml"), folder.resolve("writes.pml"));
    run(Node.onPath("spin").toString(), "-D" + calls, "-D" + fault, "-a", "writes.pml");
    run(Node.onPath("gcc").toString(), "-O1", "-w", "-DSAFETY", "-o", "pan", "pan.c");
    // -E: a call that waits for ever, for a tool or a person, is no fault.
    return run(folder.resolve("pan").toString(), "-E");
  }

  private String run(String... words) {
    ProcessResult result = Command.of(List.of(words)).in(folder).run();
    assertThat(result.exitCode()).as(result.out() + result.err()).isZero();
    return result.out();
  }
}
