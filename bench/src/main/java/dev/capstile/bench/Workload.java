package dev.capstile.bench;

import dev.capstile.call.Call;
import dev.capstile.internal.rules.AgentSpec;
import dev.capstile.internal.rules.BoundFields;
import dev.capstile.internal.rules.CallFacts;
import dev.capstile.internal.rules.Decision;
import dev.capstile.internal.rules.Need;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.PolicySpec;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.source.Origin;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A policy of the usual kinds of rule, and questions aimed at rules picked evenly from all of it.
 * About 56% are allowed, 8% asked, 16% denied by a rule and 20% out of scope.
 */
public final class Workload {
  /** Too many for the branch predictor to learn, or for their rules to fit the nearest caches. */
  static final int QUESTIONS = 8192;

  private static final Call CALL = Call.of("tool", Map.of());
  private static final Instant NOW = Instant.parse("2027-01-01T00:00:00Z");
  private static final Rule FOR_EVERYONE = new Rule(Verdict.DENY, "fs.*", "file:**/.env");

  record Question(String agent, List<Need> needs, Verdict expected) {}

  record Rule(Verdict verdict, String name, String scope) {
    String cap() {
      return name + " on " + scope;
    }

    RuleSpec spec() {
      return RuleSpec.of(verdict, cap(), Origin.CODE);
    }
  }

  /** A kind of rule and a resource that it matches; {@code #} stands for the rule's number. */
  private record Shape(Verdict verdict, String name, String scope, String need, String resource) {}

  private static final List<Shape> SHAPES =
      List.of(
          allow("github.read", "repo:acme/web#/**", "repo:acme/web#/branch/main"),
          allow("github.read", "repo:org#/*", "repo:org#/api"),
          allow(
              "github.write", "repo:acme/app#/branch/agent/**", "repo:acme/app#/branch/agent/fix"),
          allow("github.write", "repo:acme/team#-*/**", "repo:acme/team#-site/branch/main"),
          allow("shop.refund", "order:#", "order:#"),
          allow("fs.read", "file:/srv/project#/**", "file:srv/project#/src/Main.java"),
          new Shape(Verdict.ALLOW, "k8s.*", "k8s:prod/ns#/**", "k8s.get", "k8s:prod/ns#/pods/web"),
          new Shape(Verdict.ASK, "fs.write", "file:**/*.ext#", "fs.write", "file:srv/docs/a.ext#"),
          new Shape(Verdict.DENY, "fs.*", "file:**/secret#", "fs.read", "file:srv/docs/secret#"),
          new Shape(
              Verdict.DENY, "github.*", "repo:*/vault#/**", "github.read", "repo:acme/vault#/x"));

  private final Policy policy;
  private final List<Question> questions = new ArrayList<>();

  Workload(int rules, int rulesPerAgent) {
    List<AgentSpec> agents = new ArrayList<>();
    for (int first = 0; first < rules; first += rulesPerAgent) {
      String agent = "agent-" + agents.size();
      List<Rule> held =
          IntStream.range(first, Math.min(rules, first + rulesPerAgent))
              .mapToObj(Workload::rule)
              .toList();
      List<RuleSpec> specs = held.stream().map(Rule::spec).toList();
      agents.add(new AgentSpec(agent, List.of(), specs, false, Origin.CODE));
    }
    var everyone = List.of(FOR_EVERYONE.spec());
    policy = Policy.compile(new PolicySpec("prod", Path.of("/"), everyone, Map.of(), agents));

    var random = new Random(1);
    for (int i = 0; i < QUESTIONS; i++) {
      int number = random.nextInt(rules);
      boolean miss = random.nextInt(5) == 0;
      Shape shape = shape(number);
      String text = shape.resource().replace("#", (miss ? "x" : "") + number);
      String[] parts = text.split(":", 2);
      var resource = new Resource(parts[0], List.of(parts[1].split("/", -1)));
      questions.add(
          new Question(
              agents.get(number / rulesPerAgent).id(),
              List.of(Need.of(shape.need(), resource)),
              miss ? Verdict.DENY : shape.verdict()));
    }
  }

  /** So many rules, as the body of one agent in a configuration. */
  public static String asYaml(int rules) {
    var yaml = new StringBuilder();
    for (Verdict verdict : Verdict.values()) {
      yaml.append(verdict.code()).append(":\n");
      IntStream.range(0, rules)
          .mapToObj(Workload::rule)
          .filter(rule -> rule.verdict() == verdict)
          .forEach(rule -> yaml.append("  - ").append(rule.cap()).append('\n'));
    }
    return yaml.toString();
  }

  Decision decide(Question question) {
    return policy.decide(
        question.agent(), question.needs(), CallFacts.of(CALL, BoundFields.NONE, NOW));
  }

  List<Question> questions() {
    return questions;
  }

  private static Shape allow(String name, String scope, String resource) {
    return new Shape(Verdict.ALLOW, name, scope, name, resource);
  }

  private static Shape shape(int number) {
    return SHAPES.get(number % SHAPES.size());
  }

  private static Rule rule(int number) {
    Shape shape = shape(number);
    return new Rule(
        shape.verdict(), shape.name(), shape.scope().replace("#", Integer.toString(number)));
  }
}
