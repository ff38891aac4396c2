package dev.capstile.gateway.sandbox;

import dev.capstile.gateway.process.Confinement;
import dev.capstile.internal.scope.file.PathResolver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One sandbox, for one start of a program. Closing it ends all that runs inside. */
public final class Sandbox implements Confinement.Confined {
  /** How long a replaced file can be in the program's reach. */
  private static final Duration WATCH_EVERY = Duration.ofMillis(50);

  /** How the program relates to the process that starts it. */
  public enum Start {
    /** On the gate's terminal and in its process group. The starting thread waits for it. */
    ON_TERMINAL,
    /** In a session of its own. The starting thread waits for it. */
    IN_FOREGROUND,
    /** Through {@code ChildProcess}. */
    AS_CHILD
  }

  private record Extra(Path source, Path target, boolean writable) {}

  private final Bubblewrap bubblewrap;
  private final SandboxSpec spec;
  private final MountPlan plan;
  private final Path ownFolder;
  private final SandboxNetwork network;
  private final Consumer<String> log;
  private final Path scratch;
  private final Placeholders placeholders;
  private final RunRecord record;
  private final List<Extra> extras = new ArrayList<>();
  private final SandboxProcesses processes;
  private final SandboxSockets sockets;
  private final RefusedSettings refusedSettings = new RefusedSettings();
  private final AtomicBoolean closed = new AtomicBoolean();
  private List<String> command = List.of();
  private Map<String, String> environment = Map.of();

  /**
   * Plans the sandbox, and makes what it needs on the machine.
   *
   * @param ownFolder where planted files are moved to
   * @param log is told what the user should know
   */
  public Sandbox(
      Bubblewrap bubblewrap,
      SandboxSpec spec,
      DiskTree tree,
      SandboxNetwork network,
      Path ownFolder,
      Consumer<String> log)
      throws IOException {
    this.bubblewrap = bubblewrap;
    this.spec = spec;
    this.ownFolder = ownFolder;
    this.network = network;
    this.log = log;
    this.plan = planAfterKilledRuns(spec, tree, ownFolder, log);
    MountArguments.requireFit(plan);
    this.scratch = Files.createTempDirectory("capstile-run");
    this.processes = new SandboxProcesses(scratch.resolve("info"));
    this.placeholders = new Placeholders(plan, scratch);
    try {
      this.sockets = new SandboxSockets(scratch.resolve("shared"));
      sockets.listen("proxy", network::serve);
      sockets.forward("127.0.0.1", SandboxVariables.PROXY_PORT, "proxy");
      LocalServers.forward(spec.rules(), sockets, network);
    } catch (IOException e) {
      placeholders.remove();
      throw e;
    }
    this.record = new RunRecord(spec, plan, ownFolder);
    if (plan.accessTo(SandboxSockets.javaHome()) == Access.NONE) {
      mount(SandboxSockets.javaHome(), SandboxSockets.javaHome(), false);
    }
  }

  public SandboxSockets sockets() {
    return sockets;
  }

  public SandboxProcesses processes() {
    return processes;
  }

  /** Whether the program can see the folder that holds a file. */
  public boolean shows(Path file) {
    return DiskTree.realPath(String.valueOf(file.getParent()))
        .anyMatch(folder -> plan.accessTo(folder) != Access.NONE);
  }

  /** Adds a mount that no rule gives. It covers whatever the plan has at that path. */
  public void mount(Path source, Path target, boolean writable) {
    extras.add(new Extra(source, target, writable));
  }

  /** Settles {@link #command} and {@link #environment}, and starts to watch. Call it once. */
  public void prepare(List<String> program, Map<String, String> variables, Start start)
      throws IOException {
    environment = SandboxVariables.of(variables);
    Path cache = Path.of(environment.getOrDefault("XDG_CACHE_HOME", spec.home() + "/.cache"));
    if (plan.accessTo(cache) != Access.WRITE
        && (plan.accessTo(spec.home()) != Access.NONE
            || !cache.equals(spec.home().resolve(".cache")))) {
      environment.put("XDG_CACHE_HOME", "/tmp/.cache");
    }
    var hidden = new HiddenFiles(plan, scratch);
    Files.write(scratch.resolve("arguments"), arguments(start, hidden).toBytes());
    var git = new GitSettings(spec, plan, environment);
    git.ignoreHiddenFiles(sockets.folder());
    if (hidden.anyTracked()) {
      git.compareSizeAndTimeOnly();
    }
    Files.write(
        scratch.resolve("filter"),
        SyscallFilter.program(System.getProperty("os.arch"), start == Start.ON_TERMINAL));
    List<String> words = new ArrayList<>(List.of("/bin/sh", "-c"));
    words.add(StartScripts.outside(start == Start.AS_CHILD));
    words.addAll(List.of("capstile-sandbox", scratch.toString(), bubblewrap.program().toString()));
    words.addAll(
        List.of("/bin/sh", "-c", StartScripts.inside(sockets.bridgeCommand()), "capstile"));
    words.add(pathInside(Path.of(program.getFirst())).toString());
    words.addAll(program.subList(1, program.size()));
    command = List.copyOf(words);
    if (start != Start.AS_CHILD) {
      GitNotices.repositoryOutOfReach(spec, plan).ifPresent(log);
    }
    refusedSettings.watch(plan);
    var watcher = new PlanWatcher(spec, plan);
    Thread.startVirtualThread(() -> watch(watcher));
  }

  /** Prepares a start through {@code ChildProcess}, and closes this sandbox if that fails. */
  public Sandbox asChild(List<String> program, Map<String, String> variables) throws IOException {
    try {
      prepare(program, variables, Start.AS_CHILD);
      return this;
    } catch (IOException | RuntimeException e) {
      close();
      throw e;
    }
  }

  @Override
  public List<String> command() {
    return command;
  }

  @Override
  public Map<String, String> environment() {
    return environment;
  }

  @Override
  public void close() {
    if (closed.getAndSet(true)) {
      return;
    }
    try {
      processes.killAll();
      sockets.close();
      network.refusals().forEach(log);
      refusedSettings.finish().forEach(log);
      PlantedFiles.setAside(spec, plan, ownFolder, log);
      GitNotices.filesLeftBehind(spec, plan).forEach(log);
    } catch (SandboxUnavailable e) {
      log.accept(
          "guarded files that appeared during the run were not looked for: " + e.getMessage());
    } finally {
      record.remove();
      placeholders.remove();
    }
  }

  /** What a killed run has planted would otherwise be taken for the user's own. */
  private static MountPlan planAfterKilledRuns(
      SandboxSpec spec, DiskTree tree, Path ownFolder, Consumer<String> log) throws IOException {
    MountPlan plan = MountPlanner.plan(spec, tree);
    tree.forget();
    List<Path> planted = RunRecord.takePlanted(spec, plan, ownFolder);
    if (planted.isEmpty()) {
      return plan;
    }
    log.accept("an earlier run in this folder was killed, and is cleared up");
    PlantedFiles.setAside(planted, spec, plan, ownFolder, log);
    return MountPlanner.plan(spec, new DiskTree());
  }

  /** Inside, a link to the program exists only if it is on the PATH or in a visible folder. */
  private Path pathInside(Path program) throws IOException {
    boolean onPath =
        Stream.of(environment.getOrDefault("PATH", "").split(":"))
            .anyMatch(folder -> Path.of(folder).equals(program.getParent()));
    return onPath || shows(program) ? program : program.toRealPath();
  }

  private MountArguments arguments(Start start, HiddenFiles hidden) throws IOException {
    var arguments = new MountArguments(hidden);
    arguments.add(bubblewrap.isolation().toArray());
    if (start == Start.IN_FOREGROUND) {
      arguments.add("--new-session");
    }
    arguments.add("--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp");
    List<Path> targets = extras.stream().map(Extra::target).toList();
    Predicate<Path> covered = path -> targets.stream().anyMatch(path::startsWith);
    for (Mount mount : plan.mounts().values()) {
      if (!placeholders.lacks(mount) && !covered.test(mount.path())) {
        arguments.add(mount);
      }
      if (mount.path().equals(spec.home()) && mount.kind() == Mount.Kind.EMPTY) {
        privateFolders().forEach(folder -> arguments.add("--tmpfs", folder));
      }
    }
    VisibleLinks.of(plan, spec.home(), targets, environment.getOrDefault("PATH", ""))
        .forEach((link, target) -> arguments.add("--symlink", target, link));
    arguments.add("--ro-bind", sockets.folder(), SandboxSockets.INSIDE);
    extras.forEach(
        extra ->
            arguments.add(
                extra.writable() ? "--bind" : "--ro-bind", extra.source(), extra.target()));
    OtherWorktrees.keep(plan, covered, arguments);
    arguments.makeEmptyFoldersReadOnly(covered);
    arguments.add("--chdir", spec.folder());
    return arguments;
  }

  /**
   * Many programs do not start without a cache, nor Gradle unless it can write beside its caches.
   * These folders are private, like /tmp, but for what the rules give in them.
   */
  private List<Path> privateFolders() {
    Path cache = spec.home().resolve(".cache");
    Path gradle = PathResolver.realPath(spec.home().resolve(".gradle"));
    return plan.accessTo(gradle) == Access.NONE
            && plan.accessTo(gradle.resolve("caches")) == Access.WRITE
            && gradle.startsWith(spec.home())
        ? List.of(cache, gradle)
        : List.of(cache);
  }

  private void watch(PlanWatcher watcher) {
    Optional<String> fault = Optional.empty();
    try {
      while (!closed.get()) {
        record.touch(Instant.now());
        refusedSettings.takeEvents();
        fault = fault.or(() -> watcher.fault(plan, Instant.now()));
        if (fault.isPresent() && processes.haveStarted()) {
          log.accept(fault.get() + "; the program is ended, and can be started again");
          processes.killAll();
          return;
        }
        Thread.sleep(WATCH_EVERY);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
