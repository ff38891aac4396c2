package dev.capstile.gateway.sandbox;

import static java.util.stream.Collectors.joining;

import dev.capstile.internal.text.ShellWords;
import java.util.List;

/** The two shell scripts between the gate and a sandboxed program. */
final class StartScripts {
  private StartScripts() {}

  /**
   * Starts bubblewrap, which must outlive a signal to its process group, or the program would be
   * killed before it could handle it. Bubblewrap also ends with the thread that started it, so
   * unless that thread waits for it, this shell stays as its parent.
   */
  static String outside(boolean stay) {
    return """
      trap '' HUP INT QUIT TERM
      scratch=$1 bwrap=$2
      shift 2
      %s "$bwrap" --args 3 --seccomp 4 --info-fd 5 "$@" \\
        3<"$scratch/arguments" 4<"$scratch/filter" 5>"$scratch/info"
      exit $?
      """
        .formatted(stay ? "" : "exec");
  }

  /** Waits until the bridge listens, and becomes the program, with signals as they usually are. */
  static String inside(List<String> bridge) {
    return """
      [ "$(%s </dev/null &)" = ready ] || {
        echo "capstile: the sandbox's bridge to the gate did not start" >&2
        exit 1
      }
      if /usr/bin/env --default-signal=INT /bin/sh -c : 2>/dev/null; then
        exec /usr/bin/env --default-signal=HUP,INT,QUIT,TERM /bin/sh -c 'exec "$@"' capstile "$@"
      fi
      exec "$@"
      """
        .formatted(bridge.stream().map(ShellWords::of).collect(joining(" ")));
  }
}
