package dev.capstile.app.cli.learn;

import static dev.capstile.app.cli.learn.AuditHistoryFixture.call;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.rules.BoundFields;
import dev.capstile.internal.rules.CallFacts;
import dev.capstile.internal.rules.Decision;
import dev.capstile.internal.rules.Need;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.scope.Resource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random policies and histories, over so few resources that every one of them can be tried. */
class SuggestPropertiesTest {
  private static final List<String> NAMES = List.of("doc.read", "doc.write");
  private static final List<String> SEGMENTS = List.of("a", "b", "ana", "*");
  private static final int SEEDS = 12;

  @TempDir Path folder;

  @Test
  void aSuggestionNeverWidensAnEnforcedPolicyNorBlocksItsHistory() throws IOException {
    int narrowed = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      var random = new Random(seed);
      var office = new AuditHistoryFixture(Files.createDirectory(folder.resolve("seed-" + seed)));
      List<String> tame = paths().filter(path -> !path.contains("*")).toList();
      boolean wild = seed % 4 == 0;
      List<String> docs = wild ? paths().toList() : tame;
      office.work(
          policy(random),
          gate -> {
            call(gate, "fetch", Map.of("url", "https://example.com/"));
            for (int i = 0; i < 30; i++) {
              call(
                  gate,
                  "both",
                  Map.of(
                      "doc",
                      pick(random, docs),
                      "to",
                      pick(random, docs),
                      "n",
                      random.nextInt(10)));
            }
          });

      ConfigurationFile file = ConfigurationFile.load(office.config(), _ -> null);
      String suggested = wild ? office.run("suggest").out() : office.suggestion();
      narrowed +=
          compare(
              Policy.compile(file.policy()),
              Policy.compile(file.withText(suggested).policy()),
              file.text() + suggested);
    }
    assertThat(narrowed).isGreaterThan(SEEDS * 10);
  }

  /** Asserts that no question gets a laxer answer, and counts those that get a stricter one. */
  private static int compare(Policy before, Policy after, String texts) {
    int stricter = 0;
    for (Need need : needs()) {
      for (Supplier<CallFacts> facts : circumstances()) {
        Decision was = before.decide("a", List.of(need), facts.get());
        Decision is = after.decide("a", List.of(need), facts.get());
        assertThat(is.verdict()).as("%s%n%s", need, texts).isGreaterThanOrEqualTo(was.verdict());
        assertThat(limits(is)).isEqualTo(limits(was));
        assertThat(after.decide("b", List.of(need), facts.get()).verdict())
            .isEqualTo(before.decide("b", List.of(need), facts.get()).verdict());
        stricter += is.verdict() == was.verdict() ? 0 : 1;
      }
    }
    return stricter;
  }

  private static Set<String> limits(Decision decision) {
    return decision.limited().stream()
        .map(limited -> limited.rule().cap())
        .collect(Collectors.toSet());
  }

  private static List<Need> needs() {
    return NAMES.stream()
        .flatMap(
            name ->
                Stream.concat(
                    Stream.of(Need.of(name, null)),
                    paths()
                        .map(
                            path ->
                                Need.of(name, new Resource("doc", List.of(path.split("/", -1)))))))
        .toList();
  }

  private static List<Supplier<CallFacts>> circumstances() {
    var ana = new BoundFields(Map.of(Field.ACTOR_ID, "ana"), null);
    return List.of(
        () -> CallFacts.of(Call.of("t", Map.of("n", 1)), ana, Instant.EPOCH),
        () -> CallFacts.of(Call.of("t", Map.of("n", 9)), BoundFields.NONE, Instant.EPOCH),
        () -> CallFacts.of(Call.of("t", Map.of()), ana, Instant.parse("3000-01-01T00:00:00Z")));
  }

  private static Stream<String> paths() {
    return SEGMENTS.stream()
        .flatMap(
            first ->
                Stream.concat(
                    Stream.of(first),
                    SEGMENTS.stream()
                        .flatMap(
                            second ->
                                Stream.concat(
                                    Stream.of(first + "/" + second),
                                    SEGMENTS.stream()
                                        .map(third -> first + "/" + second + "/" + third)))));
  }

  private static String policy(Random random) {
    return """
    environment: dev
    roles:
      shared:
        allow: %s
        ask: %s
    agents:
      a:
        roles: [shared, web]
        allow: %s
        deny: %s
      b: {roles: [shared]}
    """
        .formatted(
            rules(random, 4, true),
            rules(random, random.nextInt(2), true),
            rules(random, 5, true),
            rules(random, random.nextInt(2), false))
        .replace("roles:\n", "roles:\n  web: {allow: [web.read]}\n");
  }

  private static String rules(Random random, int count, boolean permits) {
    List<String> terms =
        List.of(
            "",
            "",
            "",
            ", when: args.n < 5",
            ", expires_at: 2999-01-01",
            ", environments: [prod]",
            ", except: '" + scope(random) + "'",
            permits ? ", limit: 999 per day" : "");
    return Stream.generate(
            () ->
                "{cap: '%s on %s'%s}"
                    .formatted(
                        pick(random, List.of("doc.read", "doc.write", "doc.*", "doc.*")),
                        permits && random.nextInt(5) == 0 ? "*" : scope(random),
                        pick(random, terms)))
        .limit(count)
        .collect(joining(", ", "[", "]"));
  }

  private static String scope(Random random) {
    return Stream.generate(
            () -> pick(random, List.of("a", "b", "a*", "*", "**", "**", "{call.actorId}")))
        .limit(1 + random.nextInt(3))
        .collect(joining("/", "doc:", ""));
  }

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
