package dev.capstile.app.cli.common;

import dev.capstile.app.wiring.Installation;
import dev.capstile.internal.text.ShellWords;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code -c FILE}, which every command mixes in. */
public final class ConfigOption {
  private static final String NAME = "--config";
  private static final String DEFAULT = "capstile.yaml";

  @Spec(Spec.Target.MIXEE)
  @Nullable CommandSpec mixee;

  @Option(
      names = {"-c", NAME},
      order = 1, // In help, after the options of the command itself.
      paramLabel = "FILE",
      description = "The configuration (default: ./" + DEFAULT + ").")
  @Nullable Path file;

  /** The option as a command sets it that reads its own arguments. */
  public static ConfigOption of(Path file) {
    var option = new ConfigOption();
    option.file = file;
    return option;
  }

  /** The file named after this command, or else before it, or else the default. */
  public Path path() {
    for (CommandSpec command = mixee; command != null; command = command.parent()) {
      OptionSpec option = command.findOption(NAME);
      if (option != null && option.getValue() instanceof Path given) {
        return given;
      }
    }
    return file == null ? Path.of(DEFAULT) : file;
  }

  /** Reads that file. */
  public Installation load() {
    return Installation.load(path());
  }

  /** As {@link #path}, where the default lies in {@code folder}. */
  public Path pathOrDefaultIn(Path folder) {
    return path().equals(Path.of(DEFAULT)) ? folder.resolve(DEFAULT) : path();
  }

  /** What a suggested command needs after it to find the same file; empty for the default. */
  public String toRepeat() {
    return path().equals(Path.of(DEFAULT))
        ? ""
        : " -c " + ShellWords.of(path().toAbsolutePath().toString());
  }
}
