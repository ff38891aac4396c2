package dev.capstile.app.client;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.internal.scope.file.PathResolver;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * How a client starts the gate, from any folder and with a bare environment.
 *
 * @param config an absolute path
 * @param flags more words that say who is calling, such as {@code --task release}
 */
public record GateCommand(Path config, String agent, List<String> flags) {
  /** The program, as it was started this time. */
  public static String launcher() {
    return System.getProperty("capstile.launcher", "capstile");
  }

  /** The variables that the launcher needs to start this same program again. */
  public static Map<String, String> environment() {
    Map<String, String> env = new LinkedHashMap<>();
    // A checkout must find its JDK again. The archive's runtime is no JDK, and needs no finding.
    Path javaHome = Path.of(System.getProperty("java.home"));
    if (Files.exists(javaHome.resolve("bin/javac"))) {
      env.put("JAVA_HOME", javaHome.toString());
    }
    String jar = System.getenv("CAPSTILE_JAR");
    if (jar != null) {
      env.put("CAPSTILE_JAR", Path.of(jar).toAbsolutePath().toString());
    }
    return env;
  }

  /** The launcher and the jars. Whoever could write one would choose what a hook answers. */
  public static List<Path> programFiles() {
    List<Path> files = new ArrayList<>();
    if (launcher().startsWith("/")) {
      Path jar = Path.of(System.getProperty("java.class.path")).toAbsolutePath();
      files.addAll(List.of(Path.of(launcher()), jar, jar.resolveSibling("lib")));
    }
    return files;
  }

  /** The arguments that serve the agent its tools over MCP. */
  public List<String> mcpArguments() {
    return Stream.concat(Stream.of("mcp"), caller().stream()).toList();
  }

  /** The words that follow a command to name the caller and the configuration. */
  List<String> caller() {
    return Stream.concat(Stream.of("--agent", agent, "-c", config.toString()), flags.stream())
        .toList();
  }

  /** Whether a server's entry starts this program, with this configuration and for this caller. */
  boolean isStartedBy(JsonNode entry, ClientFiles files) {
    List<String> args = entry.path("args").valueStream().map(arg -> arg.asString("")).toList();
    if (Stream.of("url", "httpUrl", "tcp").anyMatch(entry::hasNonNull)
        || args.isEmpty()
        || !args.getFirst().equals("mcp")) {
      return false;
    }
    try {
      Path folder = files.project().resolve(entry.path("cwd").asString(""));
      return isLauncher(entry.path("command").asString(""), folder, files)
          && options(args.subList(1, args.size()), folder, files)
              .equals(options(caller(), folder, files));
    } catch (IllegalArgumentException notAPath) {
      return false;
    }
  }

  private static boolean isLauncher(String command, Path folder, ClientFiles files) {
    Stream<Path> candidates =
        command.contains("/")
            ? Stream.of(folder.resolve(command))
            : Stream.of(requireNonNullElse(files.env().apply("PATH"), "").split(":", -1))
                .map(each -> folder.resolve(each).resolve(command));
    return command.equals(launcher())
        || candidates
            .filter(Files::isExecutable)
            .findFirst()
            .filter(found -> real(folder, found.toString()).equals(launcher()))
            .isPresent();
  }

  /** Each option with its value, however they are ordered and spelt. The project may go unsaid. */
  private static Set<List<String>> options(List<String> args, Path folder, ClientFiles files) {
    List<String> words =
        args.stream()
            .flatMap(arg -> arg.startsWith("--") ? Stream.of(arg.split("=", 2)) : Stream.of(arg))
            .toList();
    Set<List<String>> options = new HashSet<>();
    String config = "capstile.yaml";
    for (int i = 0; i < words.size(); i += 2) {
      List<String> option = words.subList(i, Math.min(i + 2, words.size()));
      if (option.getFirst().matches("-c|--config")) {
        config = option.getLast();
      } else if (!option.getFirst().equals("--project")
          || !real(folder, option.getLast()).equals(files.project().toString())) {
        options.add(option);
      }
    }
    options.add(List.of("-c", real(folder, config)));
    return options;
  }

  private static String real(Path folder, String path) {
    return PathResolver.resolve(folder, path).path().toString();
  }
}
