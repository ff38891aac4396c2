package dev.capstile.gateway.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.gateway.process.Executables;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The machine's {@code bwrap}, once it has shown that it can make a sandbox.
 *
 * @param isolation its arguments for the namespaces and capabilities
 */
public record Bubblewrap(Path program, List<String> isolation) {
  /** Every namespace is required. Bubblewrap's own "all" goes on without a user namespace. */
  private static final List<String> ISOLATION =
      List.of(
          "--unshare-user",
          "--unshare-pid",
          "--unshare-ipc",
          "--unshare-net",
          "--unshare-uts",
          "--unshare-cgroup-try",
          "--cap-drop",
          "ALL",
          "--die-with-parent");

  /**
   * Finds it on this process's {@code PATH}, and tries it.
   *
   * @param project a program in this folder could be an agent's, and is passed over
   * @throws SandboxUnavailable with what is missing and how to get it
   */
  public static Bubblewrap find(Path project) {
    String system = System.getProperty("os.name");
    if (!system.equals("Linux")) {
      throw new SandboxUnavailable(
          "the sandbox needs Linux, and this is " + system + "; use a Linux virtual machine");
    }
    if (!SyscallFilter.knows(System.getProperty("os.arch"))) {
      throw new SandboxUnavailable("the sandbox needs an x86-64 or ARM64 processor");
    }
    Path program =
        Executables.all("bwrap", System.getenv().getOrDefault("PATH", "/usr/bin:/bin"))
            .filter(found -> !found.startsWith(project) || !SystemFiles.mayBeProject(project))
            .findFirst()
            .orElseThrow(
                () ->
                    new SandboxUnavailable(
                        "the sandbox needs bubblewrap, and there is no bwrap on the PATH; install"
                            + " it with 'apt install bubblewrap' or 'dnf install bubblewrap'"));
    var usual = new Bubblewrap(program, ISOLATION);
    Optional<String> fault = usual.fault();
    if (fault.isEmpty()) {
      return usual;
    }
    // Where parts of /proc are covered, as in a container, only root can mount another, and only
    // outside a user namespace. The program is left with no capability either way.
    var asRoot = new Bubblewrap(program, ISOLATION.subList(1, ISOLATION.size()));
    if (fault.get().contains("mount proc") && asRoot.fault().isEmpty()) {
      return asRoot;
    }
    throw new SandboxUnavailable(
        "bubblewrap cannot make a sandbox here (%s); %s"
            .formatted(fault.get(), advice(fault.get())));
  }

  /** What it says if it cannot make a sandbox. */
  private Optional<String> fault() {
    List<String> words = new ArrayList<>(List.of(program.toString()));
    words.addAll(isolation);
    words.addAll(List.of("--ro-bind", "/", "/", "--proc", "/proc", "/bin/sh", "-c", ":"));
    try {
      Process trial = new ProcessBuilder(words).redirectErrorStream(true).start();
      trial.getOutputStream().close();
      String said = new String(trial.getInputStream().readAllBytes(), UTF_8).strip();
      return trial.waitFor() == 0 ? Optional.empty() : Optional.of(said);
    } catch (IOException e) {
      throw new SandboxUnavailable(program + " cannot be started: " + e.getMessage());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SandboxUnavailable("interrupted while trying bubblewrap");
    }
  }

  private static String advice(String said) {
    if (setting("kernel/apparmor_restrict_unprivileged_userns").equals("1")) {
      return "AppArmor restricts user namespaces, so load the profile bwrap-userns-restrict, from"
          + " the package apparmor-profiles";
    }
    if (said.contains("mount proc")) {
      return "it needs a /proc of its own, so start the container with --security-opt"
          + " systempaths=unconfined";
    }
    return "it needs user namespaces: set the sysctl user.max_user_namespaces above 0 and, where"
        + " it exists, kernel.unprivileged_userns_clone to 1. A container must allow them in its"
        + " seccomp profile";
  }

  private static String setting(String name) {
    try (Stream<String> lines = Files.lines(Path.of("/proc/sys", name))) {
      return lines.findFirst().orElse("");
    } catch (IOException | UncheckedIOException absent) {
      return "";
    }
  }
}
