package dev.capstile.gateway.process;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Puts a program in a sandbox. */
public interface Confinement {
  /** Prepares one start. The first word of {@code command} is the path of the program. */
  Confined confine(
      List<String> command, Map<String, String> environment, Path folder, Consumer<String> log)
      throws IOException;

  /** What to start in the program's place. Close it when that has ended, or did not start. */
  interface Confined extends AutoCloseable {
    List<String> command();

    Map<String, String> environment();

    @Override
    void close();
  }
}
