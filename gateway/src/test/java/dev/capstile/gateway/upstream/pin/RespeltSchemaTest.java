package dev.capstile.gateway.upstream.pin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class RespeltSchemaTest {
  @Test
  void aLockHoldsForAnotherSpellingOfItsSchema() {
    assertThat(lock("'b','a'").changesTo(lock("'a','b'"))).isEmpty();
  }

  @Test
  void aRealChangeHasOneIdHoweverItIsSpelt() {
    List<PinChange> shown = lock("'a'").changesTo(lock("'a','b'"));

    assertThat(shown).hasSize(1);
    assertThat(PinChange.idOf(lock("'a'").changesTo(lock("'b','a'"))))
        .isEqualTo(PinChange.idOf(shown));
  }

  private static PinnedDefinitions lock(String required) {
    String text = "{'version':1,'tools':{'s__t':{'inputSchema':{'required':[" + required + "]}}}}";
    return LockFileFormat.parse(text.replace('\'', '"').getBytes(UTF_8), "capstile.lock");
  }
}
