package dev.capstile.gateway.sandbox;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.internal.call.CallerRules;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.rules.AgentSpec;
import dev.capstile.internal.rules.CallFacts;
import dev.capstile.internal.rules.Decision;
import dev.capstile.internal.rules.Need;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.PolicySpec;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.rules.run.ActiveRun;
import dev.capstile.internal.rules.run.RunSpec;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.source.Origin;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Holds plans against the policy's own decisions, on made-up trees. */
class MountPlannerTest {
  private static final Path PROJECT = Path.of("/made-up/project");
  private static final Path OWN = PROJECT.resolve("capstile.yaml");
  private static final Instant NOW = Instant.parse("2026-01-01T00:00:00Z");
  private static final List<String> NAMES =
      List.of("a", "b", "src", ".env", "k.pem", "x.md", ".vscode", "tasks.json", "é.md");
  private static final List<String> GLOBS =
      List.of("a", "b", "src", ".env", "*", "**", "*.pem", "*.md", "?", ".vscode", "tasks.json");
  private static final String GUARD = ".vscode/tasks.json";

  @Property(tries = 500, seed = "1")
  void whateverTheSandboxGivesThePolicyAllows(@ForAll long seed) {
    var random = new Random(seed);
    var tree = MadeUpTree.random(random);
    List<RuleSpec> rules =
        Stream.generate(() -> rule(random, true)).limit(random.nextInt(6)).toList();
    var world = new World(rules, random, tree);

    for (Path file : tree.files()) {
      Access given = world.plan.accessTo(file);
      if (given == Access.WRITE) {
        assertThat(world.allows("fs.write", file)).as("write %s under %s", file, world).isTrue();
      }
      if (given != Access.NONE) {
        assertThat(file).isNotEqualTo(OWN);
        assertThat(
                world.allows("fs.read", file) || (given == Access.WRITE && !world.deniesRead(file)))
            .as("read %s under %s", file, world)
            .isTrue();
      }
    }
    // A file that the program makes, under a name that no pattern picks out.
    for (Path folder : tree.folders()) {
      Path made = folder.resolve("made-later");
      if (world.plan.accessTo(made) == Access.WRITE) {
        assertThat(world.allows("fs.write", made)).as("make %s under %s", made, world).isTrue();
      }
    }
  }

  @Property(tries = 500, seed = "1")
  void whateverPlainRulesAllowInTheProjectTheSandboxGives(@ForAll long seed) {
    var random = new Random(seed);
    var tree = MadeUpTree.random(random);
    List<RuleSpec> rules =
        Stream.generate(() -> rule(random, false)).limit(random.nextInt(6)).toList();
    var world = new World(rules, random, tree);

    for (Path file : tree.files()) {
      if (file.startsWith(PROJECT) && !file.equals(OWN) && world.allows("fs.read", file)) {
        assertThat(world.plan.accessTo(file))
            .as("%s under %s", file, world)
            .isEqualTo(world.allows("fs.write", file) ? Access.WRITE : Access.READ);
      }
    }
  }

  @Property(tries = 200, seed = "1")
  void noFolderAboveAHeldFileCanBeRenamed(@ForAll long seed) {
    var random = new Random(seed);
    List<RuleSpec> rules =
        List.of(allow("fs.* on file:{call.cwd}/**"), rule(random, true), rule(random, true));
    MountPlan plan = new World(rules, random, MadeUpTree.random(random)).plan;

    for (Path held : plan.restrictions()) {
      for (Path at = held.getParent(); plan.accessTo(at) == Access.WRITE; at = at.getParent()) {
        assertThat(plan.mounts()).containsKey(at);
      }
    }
  }

  @Property(tries = 200, seed = "1")
  void hooksChangeNothingThatAnAskOrADenyTakes(@ForAll long seed) {
    var random = new Random(seed);
    var tree = MadeUpTree.random(random);
    List<RuleSpec> rules =
        List.of(allow("fs.* on file:{call.cwd}/**"), rule(random, false), rule(random, false));

    assertThat(new World(rules, null, tree, true).plan)
        .isEqualTo(new World(rules, null, tree, false).plan);
  }

  @Test
  void aFolderOfCiFilesCannotBeMadeUnderAnAsk() {
    var ask = RuleSpec.of(Verdict.ASK, "fs.write on file:**/.github/**", Origin.CODE);
    RuleSpec all = allow("fs.* on file:{call.cwd}/**");
    var tree = new MadeUpTree(OWN.toString());
    Path workflow = PROJECT.resolve(".github/workflows/ci.yml");

    assertThat(new World(List.of(all, ask), null, tree, true).plan.accessTo(workflow))
        .isEqualTo(Access.NONE);
    assertThat(new World(List.of(all), null, tree, true).plan.accessTo(workflow))
        .isEqualTo(Access.WRITE);
  }

  @Test
  void aPlanIsAtFaultOnceARuleThatGaveAMountHasExpired() {
    Instant end = NOW.plusSeconds(60);
    var brief =
        new RuleSpec(
            Verdict.ALLOW,
            "fs.read on file:./a/**",
            List.of(),
            end,
            List.of(),
            null,
            List.of(),
            Origin.CODE);
    var tree = new MadeUpTree(PROJECT + "/a/x");
    var alone = new World(List.of(brief), null, tree);
    var covered = new World(List.of(brief, allow("fs.read on file:./**")), null, tree);

    var watcher = new PlanWatcher(alone.spec, alone.plan);

    assertThat(watcher.fault(alone.plan, end.minusMillis(1))).isEmpty();
    assertThat(watcher.fault(alone.plan, end).orElseThrow()).contains("./a/**", "has expired");
    assertThat(new PlanWatcher(covered.spec, covered.plan).fault(covered.plan, end)).isEmpty();
  }

  @Test
  void aRuleOnEverythingGivesNoSocketAndNothingOfTmpOrRun() {
    var tree =
        new MadeUpTree(
            "/tmp/other/notes", "/run/user/bus", "/made-up/agent.sock", "/made-up/notes");
    tree.sockets.add(Path.of("/made-up/agent.sock"));

    MountPlan plan = new World(List.of(allow("fs.* on *")), null, tree).plan;

    assertThat(tree.files().stream().filter(file -> plan.accessTo(file) != Access.NONE))
        .containsExactly(Path.of("/made-up/notes"));
  }

  @Test
  void theSystemIsReadableButNotItsSecretsOrWhatARuleNames() {
    var tree =
        new MadeUpTree(
            "/usr/bin/sh", "/etc/ssl/certs/ca.pem", "/etc/shadow", "/usr/share/private/x");
    var denies =
        Stream.of("fs.* on file:**/*.pem", "fs.read on file:/usr/share/private/**")
            .map(cap -> RuleSpec.of(Verdict.DENY, cap, Origin.CODE));

    MountPlan plan = new World(denies.toList(), null, tree).plan;

    assertThat(tree.files().stream().filter(file -> plan.accessTo(file) != Access.NONE))
        .map(Path::toString)
        .containsExactly("/etc/ssl/certs/ca.pem", "/usr/bin/sh");
  }

  @Test
  void gitCanWriteItsFolderButNotWhatMakesItRunAProgram() {
    List<String> held =
        List.of("config", "hooks/pre-commit", "modules/lib/config", "worktrees/w/commondir");
    List<String> free =
        List.of(
            "HEAD",
            "refs/heads/config",
            "modules/lib/HEAD",
            "modules/lib/objects/x",
            "worktrees/w/HEAD");
    Path git = PROJECT.resolve(".git");
    var tree =
        new MadeUpTree(
            Stream.concat(held.stream(), free.stream())
                .map(name -> git + "/" + name)
                .toArray(String[]::new));

    MountPlan plan = new World(List.of(allow("fs.* on file:{call.cwd}/**")), null, tree).plan;

    assertThat(free).allMatch(name -> plan.accessTo(git.resolve(name)) == Access.WRITE);
    assertThat(held).allMatch(name -> plan.accessTo(git.resolve(name)) == Access.READ);
    assertThat(List.of("commondir", "hooks/new", "modules/lib/hooks/new"))
        .allMatch(name -> plan.accessTo(git.resolve(name)) != Access.WRITE);
  }

  private static RuleSpec allow(String cap) {
    return RuleSpec.of(Verdict.ALLOW, cap, Origin.CODE);
  }

  private static RuleSpec rule(Random random, boolean anyKind) {
    Verdict verdict =
        pick(random, List.of(Verdict.ALLOW, Verdict.ALLOW, Verdict.ASK, Verdict.DENY));
    String name = pick(random, List.of("fs.read", "fs.write", "fs.*", "fs.*"));
    return new RuleSpec(
        verdict,
        name + " on " + scope(random, anyKind || verdict != Verdict.ALLOW),
        random.nextInt(4) == 0 ? List.of(scope(random, true)) : List.of(),
        random.nextInt(10) == 0 ? NOW.minusSeconds(1) : null,
        List.of(),
        anyKind && random.nextInt(8) == 0 ? "args.size < 5" : null,
        List.of(),
        Origin.CODE);
  }

  /** An allow that starts with {@code **} gives only what it matches from the project down. */
  private static String scope(Random random, boolean mayFloat) {
    String start =
        pick(random, List.of("{call.cwd}", "{call.cwd}", ".", "/made-up", mayFloat ? "**" : "."));
    String middle =
        Stream.generate(() -> "/" + pick(random, GLOBS))
            .limit(random.nextInt(3))
            .collect(joining());
    return "file:" + start + middle + (random.nextBoolean() ? "/**" : "");
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** A policy, a caller who may be in a run, and their plan. */
  private static final class World {
    final Policy policy;
    final Identity caller;
    final SandboxSpec spec;
    final MountPlan plan;

    World(List<RuleSpec> rules, Random forRun, FileTree tree) {
      this(rules, forRun, tree, false);
    }

    World(List<RuleSpec> rules, Random forRun, FileTree tree, boolean hooked) {
      var agent = new AgentSpec("coder", List.of(), rules, false, Origin.CODE);
      policy = Policy.compile(new PolicySpec(null, PROJECT, List.of(), Map.of(), List.of(agent)));
      Identity alone = Identity.of("coder").in(PROJECT);
      caller =
          forRun == null || forRun.nextInt(4) > 0
              ? alone
              : alone.within(
                  new ActiveRun(
                      "run_1",
                      RunSpec.ofCaps(List.of("fs.* on " + scope(forRun, false))),
                      Instant.MAX,
                      null));
      spec =
          new SandboxSpec(
              CallerRules.of(policy, caller, _ -> true, NOW),
              PROJECT,
              Path.of("/made-up/home"),
              List.of(),
              List.of(OWN),
              List.of(),
              Set.of(List.of(GUARD.split("/")), List.of(".git")),
              hooked);
      plan = MountPlanner.plan(spec, tree);
    }

    boolean allows(String capability, Path file) {
      boolean guarded = capability.equals("fs.write") && (file + "/").contains("/" + GUARD + "/");
      return passes(
          new Need(
              capability,
              resource(file),
              guarded ? Need.Kind.GUARDED : Need.Kind.ORDINARY,
              guarded ? GUARD : null),
          true);
    }

    boolean deniesRead(Path file) {
      return !passes(new Need("fs.read", resource(file), Need.Kind.UNLESS_DENIED, null), false);
    }

    private boolean passes(Need need, boolean inRun) {
      CallFacts facts = CallFacts.withoutCall(Map.of(), caller.bindings(), NOW);
      Decision decision = policy.decide("coder", List.of(need), facts);
      return (inRun && caller.run() != null
                  ? caller.run().narrow(policy, decision, facts)
                  : decision)
              .verdict()
          == Verdict.ALLOW;
    }

    private static Resource resource(Path file) {
      return new Resource(Resource.FILE, List.of(file.toString().substring(1).split("/")));
    }

    @Override
    public String toString() {
      return policy.spec().agents().getFirst().rules()
          + " in "
          + (caller.run() == null ? "no run" : caller.run().terms().caps());
    }
  }

  private static final class MadeUpTree implements FileTree {
    final List<Path> sockets = new ArrayList<>();
    private final Map<Path, Kind> kinds = new TreeMap<>();

    MadeUpTree(String... files) {
      Stream.of(files).map(Path::of).forEach(this::add);
    }

    static MadeUpTree random(Random random) {
      var tree = new MadeUpTree(OWN.toString());
      for (int i = 0; i < 25; i++) {
        Path path = random.nextInt(5) == 0 ? PROJECT.getParent() : PROJECT;
        for (int depth = random.nextInt(4); depth >= 0; depth--) {
          path = path.resolve(pick(random, NAMES));
        }
        tree.add(path);
      }
      return tree;
    }

    List<Path> files() {
      return kinds.keySet().stream().filter(path -> kindOf(path) == Kind.FILE).toList();
    }

    List<Path> folders() {
      return kinds.keySet().stream().filter(path -> kindOf(path) == Kind.FOLDER).toList();
    }

    private void add(Path file) {
      kinds.putIfAbsent(file, Kind.FILE);
      for (Path at = file.getParent(); at != null; at = at.getParent()) {
        kinds.put(at, Kind.FOLDER);
      }
    }

    @Override
    public Kind kindOf(Path path) {
      return kinds.getOrDefault(path, Kind.MISSING);
    }

    @Override
    public Optional<List<Entry>> list(Path folder) {
      return Optional.of(
          kinds.keySet().stream()
              .filter(path -> folder.equals(path.getParent()))
              .map(path -> new Entry(path, path.getFileName().toString(), kindOf(path)))
              .toList());
    }

    @Override
    public String targetOf(Path link) {
      throw new AssertionError("there are no links");
    }

    @Override
    public Instant changedAt(Path path) {
      return NOW;
    }

    @Override
    public List<Path> sockets() {
      return sockets;
    }
  }
}
