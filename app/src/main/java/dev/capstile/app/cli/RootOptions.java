package dev.capstile.app.cli;

import dev.capstile.app.cli.common.ConfigOption;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** What every command needs above it: the program's name, and the options that all share. */
@Command(name = "capstile")
class RootOptions {
  @Mixin ConfigOption config = new ConfigOption();

  @Option(
      names = {"-h", "--help"},
      order = 2,
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;
}
