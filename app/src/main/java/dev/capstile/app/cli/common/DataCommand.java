package dev.capstile.app.cli.common;

import picocli.CommandLine.Mixin;

/** A command that prints data, as text or with {@code --json}. */
public abstract class DataCommand extends Subcommand {
  @Mixin protected JsonOption json = new JsonOption();
}
