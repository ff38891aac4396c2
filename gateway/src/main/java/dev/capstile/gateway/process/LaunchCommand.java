package dev.capstile.gateway.process;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How to start a program. No shell is involved.
 *
 * @param command a name on the child's {@code PATH}, or a path, which is relative to {@code folder}
 * @param env added to the few variables that every child inherits
 * @param folder the working folder
 * @param secrets what must not show if the program repeats it
 * @param confinement null if the program gets no sandbox
 */
public record LaunchCommand(
    String command,
    List<String> args,
    Map<String, String> env,
    Path folder,
    List<String> secrets,
    @Nullable Confinement confinement) {
  /** Who and where the user is, and whom to trust for TLS. None of these can hold a credential. */
  private static final Pattern INHERITED =
      Pattern.compile(
          "PATH|HOME|USER|LOGNAME|SHELL|TERM|TZ|LANG|LANGUAGE|LC_[A-Z]+|TMPDIR|TMP|TEMP"
              + "|XDG_(CACHE|CONFIG|DATA|STATE)_HOME"
              + "|SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|(REQUESTS|CURL)_CA_BUNDLE");

  public LaunchCommand {
    args = List.copyOf(args);
    env = Map.copyOf(env);
    folder = folder.toAbsolutePath();
    secrets = List.copyOf(secrets);
  }

  /** With no sandbox. */
  public LaunchCommand(
      String command,
      List<String> args,
      Map<String, String> env,
      Path folder,
      List<String> secrets) {
    this(command, args, env, folder, secrets, null);
  }

  /** The same in a sandbox, or in none. */
  public LaunchCommand in(@Nullable Confinement sandbox) {
    return new LaunchCommand(command, args, env, folder, secrets, sandbox);
  }

  /** Leaves out all that a variable may have filled in, which may be secret. */
  @Override
  public String toString() {
    return "Launch[env " + env.keySet() + "]";
  }

  /** Whether every child gets this variable. */
  public static boolean isInherited(String name) {
    return INHERITED.matcher(name).matches();
  }

  /** The child's whole environment. */
  Map<String, String> environment() {
    var environment = new HashMap<>(System.getenv());
    environment.keySet().removeIf(INHERITED.asMatchPredicate().negate());
    environment.putAll(env);
    return environment;
  }

  /** The file to run. Java would search the gateway's {@code PATH} and not the child's. */
  Path executable() throws IOException {
    boolean isPath = command.contains("/");
    String folders = environment().getOrDefault("PATH", "/usr/bin:/bin");
    return Executables.all(command, folders, folder)
        .findFirst()
        .orElseThrow(
            () ->
                new IOException(
                    "its command "
                        + (isPath ? "is not an executable file" : "was not found on PATH")
                        + (command.contains(" ") ? "; arguments belong under args" : "")));
  }
}
