package dev.capstile.internal.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
  private final MemoryBudget budget = new MemoryBudget(128_000);

  @Test
  void aCallerThatTakesAllItCanLeavesRoomForOthers() {
    takeAll("greedy", 1);

    assertThat(refusal("greedy", 10_000).isTemporary()).isTrue();
    assertThatCode(() -> budget.reserve("other").add(5_000)).doesNotThrowAnyException();
  }

  @Test
  void largeMessagesOfAnyNumberOfCallersLeaveRoomForSmallOnes() {
    for (int caller = 0; caller < 100; caller++) {
      takeAll(caller, 1001);
    }

    assertThatCode(() -> budget.reserve(0).add(1000)).doesNotThrowAnyException();
    assertThatCode(() -> budget.reserve("other").add(1000)).doesNotThrowAnyException();
  }

  @Test
  void closingAndBeingRefusedBothGiveEverythingBack() throws OverBudget {
    MemoryBudget.Reservation closed = budget.reserve("one");
    closed.add(96_000);
    closed.close();
    closed.close();
    MemoryBudget.Reservation refused = budget.reserve("one");
    refused.add(96_000);

    assertThat(catchThrowableOfType(OverBudget.class, () -> refused.add(1)).isTemporary())
        .isFalse();
    budget.reserve("two").add(96_000);
    assertThat(refusal("two", 2000).isTemporary()).isTrue();
  }

  @Test
  void memoryThatIsPassedOnStaysCountedUnlessNobodyWantsIt() throws OverBudget {
    MemoryBudget.Reservation reading = budget.reserve("server");
    MemoryBudget.Reservation call = budget.reserve("caller");
    reading.add(90_000);
    reading.moveTo(call);
    assertThat(refusal("caller", 10_000)).isNotNull();

    call.close();
    reading.add(90_000);
    reading.moveTo(call);
    assertThat(refusal("caller", 96_000)).isNull();
  }

  private void takeAll(Object caller, long each) {
    OverBudget full = null;
    while (full == null) {
      full = refusal(caller, each);
    }
  }

  private OverBudget refusal(Object caller, long bytes) {
    return catchThrowableOfType(OverBudget.class, () -> budget.reserve(caller).add(bytes));
  }
}
