package dev.capstile.app.cli;

import dev.capstile.app.cli.common.Subcommand;
import dev.capstile.app.cli.common.Terminal;
import java.lang.reflect.Constructor;
import java.util.List;
import picocli.CommandLine;

/** Makes commands, handing the terminal to each subcommand and each constructor that asks. */
record CommandFactory(Terminal terminal) implements CommandLine.IFactory {

  @Override
  public <K> K create(Class<K> type) throws Exception {
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      if (List.of(constructor.getParameterTypes()).equals(List.of(Terminal.class))) {
        constructor.setAccessible(true);
        return type.cast(constructor.newInstance(terminal));
      }
    }
    K made = CommandLine.defaultFactory().create(type);
    if (made instanceof Subcommand command) {
      command.useTerminal(terminal);
    }
    return made;
  }
}
