package dev.capstile.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.call.Outcome;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.internal.text.FieldText;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the pages show, and what their forms do. */
class PagesTest {
  @TempDir static Path folder;
  @AutoClose static ConsoleFixture shop;
  private static ConsoleClient ana;

  @BeforeAll
  static void start() throws IOException {
    shop = new ConsoleFixture(folder);
    ana = ConsoleClient.stranger(shop.door.url()).signIn(shop.run("operator", "create", "ana"));
  }

  @Test
  void anUnknownWriteIsResolvedUnderTheOperatorsNameAndNotRunAgain() {
    String write = shop.refund(ConsoleFixture.LOST_ORDER, 5).callId();
    String retry = shop.refund(ConsoleFixture.LOST_ORDER, 5).callId();
    assertThat(ana.get("/unknown").body()).contains(write).doesNotContain(retry);

    ana.post("/unknown/" + write, "answer=yes");

    assertThat(shop.causers("call_resolved")).containsExactly("ana");
    assertThat(shop.refund(ConsoleFixture.LOST_ORDER, 5)).isInstanceOf(Outcome.Replayed.class);
    assertThat(shop.refundsOn(ConsoleFixture.LOST_ORDER)).isOne();
    assertThat(ana.get("/unknown").body()).contains("No write is in doubt");
    assertThat(ana.follow(ana.post("/unknown/" + write, "answer=no")))
        .contains("Your answer was not recorded", "Resolved as happened");
  }

  /** A browser cuts a pasted name to the field's length, and would suspend somebody else. */
  @Test
  void theFormThatSuspendsHasRoomForAnyActor() {
    assertThat(ana.get("/agents/support").body())
        .contains("name=\"actorId\" maxlength=\"" + FieldText.MAX_LENGTH + "\"");
  }

  @Test
  void aRetryStandsForItsWriteAsOnTheCommandLine(@TempDir Path own) throws IOException {
    try (var other = new ConsoleFixture(own)) {
      ConsoleClient ben =
          ConsoleClient.stranger(other.door.url()).signIn(other.run("operator", "create", "ben"));
      other.refund(ConsoleFixture.LOST_ORDER, 5);
      String retry = other.refund(ConsoleFixture.LOST_ORDER, 5).callId();

      assertThat(ben.follow(ben.post("/unknown/" + retry, "answer=yes")))
          .contains("Recorded that it happened");
      assertThat(other.refund(ConsoleFixture.LOST_ORDER, 5)).isInstanceOf(Outcome.Replayed.class);
    }
  }

  @Test
  void aPruneDoesNotMakeAnAnsweredRequestLookUnanswered(@TempDir Path own) throws IOException {
    try (var other = new ConsoleFixture(own)) {
      ConsoleClient ben =
          ConsoleClient.stranger(other.door.url()).signIn(other.run("operator", "create", "ben"));
      String approved = ((Outcome.Pending) other.refund("1", 500)).approvalId();
      String rejected = ((Outcome.Pending) other.refund("2", 500)).approvalId();
      ben.post("/approvals/" + approved, "answer=yes");
      other.run("reject", rejected, "--why", "paid before");
      Instant cut = Instant.now().plusMillis(2);
      await().until(() -> Instant.now().isAfter(cut));
      String archive = own.resolve("old.jsonl.gz").toString();
      other.run("audit", "export", "--before", cut.toString(), archive);
      other.run("audit", "prune", archive);

      assertThat(ben.get("/approvals/" + approved).body())
          .contains("Approved by ", "The call has not run yet");
      assertThat(ben.get("/approvals/" + rejected).body()).contains("Rejected by ", "paid before");
      assertThat(ben.get("/calls/" + other.refund("1", 500).callId()).body())
          .contains("Its request was pruned")
          .doesNotContain("Nobody answered", "expired");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"resolve ID --happened", "resolve ID --did-not-happen", "erase --actor kim"})
  void anUnknownWritesArgumentsAreKeptUntilItIsResolvedOrErased(String command, @TempDir Path own)
      throws IOException, SQLException {
    try (var other = new ConsoleFixture(own, "store: ledger.db\n")) {
      Call call =
          Call.of(
              "shop__refund",
              Map.of("order", ConsoleFixture.LOST_ORDER, "amount", 5, "note", "private"));
      Identity caller = Identity.of("support").bind(Field.ACTOR_ID, "kim");
      String id = other.gate.gate().run(Request.of(Door.CLI, caller, call)).outcome().callId();
      assertThat(writesThatHold("private", own)).isOne();
      assertThat(other.run("audit", "--json")).doesNotContain("private");

      other.run(command.replace("ID", id).split(" "));

      assertThat(writesThatHold("private", own)).isZero();
    }
  }

  private static int writesThatHold(String word, Path folder) throws SQLException {
    try (Connection ledger =
            DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("ledger.db"));
        ResultSet count =
            ledger
                .createStatement()
                .executeQuery("SELECT count(*) FROM claims WHERE answer LIKE '%" + word + "%'")) {
      count.next();
      return count.getInt(1);
    }
  }

  @Test
  void everyPageWarnsOfObserveModeAndKeepsAnAgentsWordsAsText() {
    String markup = "\"><img src=x>\u202e";
    String madeUp = shop.call(markup, Map.of("order", "3"), Duration.ZERO).callId();
    Outcome waiting =
        shop.call(
            "shop__refund",
            Map.of("order", "<img src=x>", "amount", 500, markup, markup),
            Duration.ZERO);
    String approval = "/approvals/" + ((Outcome.Pending) waiting).approvalId();

    for (String path :
        List.of(
            "/",
            "/calls",
            "/calls?agent=%22%3E%3Cimg",
            "/calls/" + madeUp,
            "/calls/" + waiting.callId(),
            "/calls/none",
            "/approvals",
            approval,
            "/resources",
            "/unknown",
            "/agents/support",
            "/agents")) {
      assertThat(ana.get(path).body())
          .as(path)
          .contains("Observe mode is on for intern")
          .doesNotContain("<img", "\u202e");
    }
    assertThat(ana.get(approval).body()).contains("&lt;img src=x&gt;\\u202e");
  }

  @Test
  void aCallsPageNamesTheRuleAndTheAgentsPageCountsIt() {
    String id = shop.refund("4", 5).callId();
    assertThat(ana.get("/calls/" + id).body())
        .contains("Deciding rule", "allow shop.refund on order:*", "capstile.yaml:11");
    assertThat(ana.get("/agents/support").body())
        .containsPattern("capstile.yaml:11</small></td><td><a [^>]+>[1-9]");
  }

  @Test
  void onlyABrowserOutsideTheApisGetsAPageForAnUnknownAddress() {
    assertThat(ana.get("/nowhere", "Accept", "text/html").body()).contains("No such page");
    assertThat(ana.get("/nowhere").body()).contains("unknown_route");
    assertThat(ana.get("/v1/nowhere", "Accept", "text/html").body()).contains("unknown_route");
  }

  @Test
  void pagingKeepsTheFilterAndShowsEachCallOnce() {
    List<String> made =
        IntStream.range(0, 60)
            .mapToObj(_ -> shop.call("paged", Map.of("order", "5"), Duration.ZERO).callId())
            .toList();
    shop.refund("6", 5);

    String first = ana.get("/calls?tool=paged").body();
    Matcher older = Pattern.compile("href=\"([^\"]+)\" rel=\"next\"").matcher(first);
    assertThat(older.find()).isTrue();
    String second = ana.get(older.group(1).replace("&amp;", "&")).body();

    assertThat(
            Pattern.compile("href=\"/calls/(\\w+)\"")
                .matcher(first + second)
                .results()
                .map(link -> link.group(1)))
        .containsExactlyElementsOf(made.reversed());
    assertThat(ana.get("/calls?before=nonsense&outcome=%00").statusCode()).isEqualTo(200);
  }
}
