package dev.capstile.app.demo;

import dev.capstile.app.cli.common.Terminal;
import dev.capstile.app.cli.common.TextTable;
import java.io.IOException;
import java.nio.file.Path;

/**
 * One short part of the tour. Whatever it reports, it has read back from the ledger or the disk.
 */
record Scene(String title, Script script) {
  /** Plays the scene in an empty folder of its own. */
  interface Script {
    void play(Terminal terminal, Path folder) throws IOException;
  }

  /** Prints one step of a scene. */
  static void step(Terminal terminal, String caption, TextTable table) {
    terminal.println();
    terminal.println(caption);
    terminal.println();
    terminal.print(table.indent(2));
  }
}
