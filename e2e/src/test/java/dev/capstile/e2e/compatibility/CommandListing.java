package dev.capstile.e2e.compatibility;

import dev.capstile.app.cli.Cli;
import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.Terminal;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Field;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.platform.commons.support.ReflectionSupport;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** The commands, options, arguments and exit codes that {@code --help} does not hide. */
final class CommandListing {
  private CommandListing() {}

  static Stream<String> lines() {
    OutputStream nowhere = OutputStream.nullOutputStream();
    CommandLine parser = Cli.parser(new Terminal(InputStream.nullInputStream(), nowhere, nowhere));
    return Stream.concat(
        lines(parser.getCommandSpec()),
        Stream.of(ExitCode.class.getFields()).map(CommandListing::exit));
  }

  private static Stream<String> lines(CommandSpec command) {
    String name = command.qualifiedName();
    Stream<String> arguments =
        command.args().stream()
            .filter(argument -> !argument.hidden())
            .flatMap(CommandListing::spellings)
            .map(argument -> name + " " + argument);
    Stream<String> below =
        command.subcommands().values().stream()
            .map(CommandLine::getCommandSpec)
            .filter(each -> !each.usageMessage().hidden())
            .flatMap(CommandListing::lines);
    return Stream.of(Stream.of(name), arguments, below).flatMap(lines -> lines);
  }

  /** One for each name, and for each word that it takes. Brackets mean that it may be left out. */
  private static Stream<String> spellings(ArgSpec argument) {
    Stream<String> names =
        argument instanceof OptionSpec option
            ? Stream.of(option.names())
            : Stream.of("#" + (((PositionalParamSpec) argument).index().min() + 1));
    return names
        .flatMap(name -> values(argument).map(value -> name + value))
        .map(text -> argument.required() && argument.group() == null ? text : "[" + text + "]");
  }

  private static Stream<String> values(ArgSpec argument) {
    if (argument.arity().max() == 0) {
      return Stream.of("");
    }
    if (argument.type().isEnum()) {
      return Stream.of(argument.type().getEnumConstants())
          .map(word -> " " + word.toString().toLowerCase(Locale.ROOT));
    }
    return Stream.of(argument.isMultiValue() ? " VALUE..." : " VALUE");
  }

  private static String exit(Field code) {
    Object value = ReflectionSupport.tryToReadFieldValue(code, null).toOptional().orElseThrow();
    return "exit " + value + " " + code.getName().toLowerCase(Locale.ROOT);
  }
}
