package dev.capstile.bench.shell;

import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.shell.LinePart;
import dev.capstile.internal.scope.shell.LinePart.Certainty;
import dev.capstile.internal.scope.shell.ShellLine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** How the gate's reading of a line compares with shfmt's. */
enum Agreement {
  SAME("the gate finds every command, word and redirection that shfmt does"),
  BOTH_REFUSE("neither parses it"),
  NO_SCOPE("shfmt parses it, and the gate gives it no scope"),
  ONLY_GATE("only the gate parses it"),
  MISSED("the gate misses something that shfmt finds");

  final String meaning;

  Agreement(String meaning) {
    this.meaning = meaning;
  }

  static Agreement of(String line, Optional<Shfmt> theirs, Path folder) {
    List<LinePart> ours = ShellLine.read(line, folder);
    if (ours.contains(new LinePart.Runs(null, Certainty.DONE))) {
      return theirs.isEmpty() ? BOTH_REFUSE : NO_SCOPE;
    }
    if (theirs.isEmpty()) {
      return ONLY_GATE;
    }
    boolean same =
        theirs.get().commands().stream()
                .allMatch(words -> ours.stream().anyMatch(part -> runs(part, words)))
            && theirs.get().redirections().stream()
                .allMatch(
                    file ->
                        file.startsWith("/dev/")
                            || ours.stream().anyMatch(part -> opens(part, file)));
    return same ? SAME : MISSED;
  }

  private static boolean runs(LinePart part, List<String> theirs) {
    if (!(part instanceof LinePart.Runs(Resource command, var _)) || command == null) {
      return false;
    }
    if (theirs.getFirst().equals("unset")) {
      return command.type().equals(Resource.ENV);
    }
    // The gate has a program that lies in a folder under its bare name too.
    String program = theirs.getFirst().equals(".") ? "source" : theirs.getFirst();
    List<String> expected = new ArrayList<>(theirs);
    expected.set(0, program.substring(program.lastIndexOf('/') + 1));
    if (!expected.contains(Shfmt.UNKNOWN)) {
      return command.segments().equals(expected);
    }
    List<String> known = expected.subList(0, expected.indexOf(Shfmt.UNKNOWN));
    return !known.isEmpty()
        && command.segments().size() >= expected.size()
        && command.segments().subList(0, known.size()).equals(known);
  }

  private static boolean opens(LinePart part, String file) {
    return part instanceof LinePart.OpensFile opened
        && opened.certainty() == Certainty.DONE
        && (opened.path() == null
            || file.equals(Shfmt.UNKNOWN)
            || opened.path().endsWith(file.replaceFirst("^~", "")));
  }
}
