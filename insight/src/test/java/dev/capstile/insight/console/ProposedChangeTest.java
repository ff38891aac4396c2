package dev.capstile.insight.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.internal.approvals.ApprovalDetails;
import dev.capstile.internal.approvals.ReplacedFile;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProposedChangeTest {
  @Test
  void aClientsOwnEditIsADiffAndItsOtherArgumentsStayInView() {
    ProposedChange change =
        of(Map.of("old_string", "a\nb", "new_string", "a\nc", "replace_all", true), null);

    assertThat(change.lines()).containsExactly("@@", " a", "-b", "+c");
    assertThat(change.arguments()).containsExactlyInAnyOrder("old_string", "new_string");
  }

  @Test
  void aMadeUpEditDoesNotHideWhatIsWritten() {
    ProposedChange change =
        of(
            Map.of("content", "bad\n", "old_string", "a", "new_string", "b"),
            new ReplacedFile(5, "good\n"));

    assertThat(change.lines()).contains("-good", "+bad");
    assertThat(change.arguments()).containsExactly("content");
  }

  @Test
  void aFileWithNoLineInCommonIsShownWhole() {
    ProposedChange change =
        of(Map.of("content", "b\n".repeat(50_000)), new ReplacedFile(0, "a\n".repeat(50_000)));

    assertThat(change.lines()).hasSize(100_000).startsWith("-a").endsWith("+b");
  }

  private static ProposedChange of(Map<String, Object> args, ReplacedFile replaced) {
    return ProposedChange.in(
            new ApprovalDetails(
                "edit", args, Map.of(), null, List.of(), List.of(), List.of(), null, null, replaced,
                false, null))
        .orElseThrow();
  }
}
