package dev.capstile.app.init;

import dev.capstile.internal.config.YamlScalars;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A server that the client starts as a program. */
final class LocalServer {
  static final String IS_THE_GATE = "it is Capstile itself";
  private static final Pattern HOME = Pattern.compile("^(\\$HOME|\\$?\\{(env:)?HOME})(?=/|$)");

  private static final Pattern QUOTED = Pattern.compile("\"([^\"]*+)\"|'([^']*+)'");
  private static final Pattern WORD = Pattern.compile("(?:[^\\s\"']|" + QUOTED + ")++");

  private final ServerEntry entry;
  private final ValueConverter values;
  private final Path workspace;
  private final Path folder;
  private final List<String> words = new ArrayList<>();

  LocalServer(ClientFile file, ServerEntry entry, ValueConverter values) {
    this.entry = entry;
    this.values = values;
    workspace = file.workspace();
    folder = entry.text("cwd").map(this::path).orElse(workspace);
    String command = entry.text("command").orElse("").strip();
    words.addAll(wordsOf(command));
    words.addAll(entry.list("args").orElse(List.of()));
    if (command.isEmpty()) {
      throw new ServerSkipped("its command is empty");
    }
    if (words.contains("mcp")
        && words.stream().anyMatch(w -> w.matches("(.*/)?capstile(\\.jar)?"))) {
      throw new ServerSkipped(IS_THE_GATE);
    }
    if (entry.hasAny("sandboxEnabled")) {
      throw new ServerSkipped("the client runs it in a sandbox, which it would lose");
    }
  }

  /** The command and its arguments, as the client has them. */
  List<String> words() {
    return words;
  }

  Map<String, Object> keys(Path configFolder) {
    Map<String, Object> keys = new LinkedHashMap<>();
    keys.put("command", values.translate("command", words.getFirst(), SecretDetector::inText));
    List<String> args = new ArrayList<>();
    for (int i = 1; i < words.size(); i++) {
      String previous = words.get(i - 1);
      args.add(
          values.translate("arg" + i, words.get(i), a -> SecretDetector.inArgument(previous, a)));
    }
    if (!args.isEmpty()) {
      keys.put("args", args);
    }
    if (!folder.equals(configFolder)) {
      keys.put("cwd", spelt(folder, configFolder));
    }
    Map<String, String> env = environment();
    if (!env.isEmpty()) {
      keys.put("env", env);
    }
    return keys;
  }

  /** The folders among its arguments, as the configuration would spell them. */
  List<String> folders(Path configFolder) {
    return words.stream()
        .skip(1)
        .map(this::file)
        .filter(File::isDirectory)
        .map(found -> spelt(found.toPath().normalize(), configFolder))
        .toList();
  }

  /** Cursor takes a whole line as the command, but a program's path may have spaces too. */
  private List<String> wordsOf(String command) {
    List<String> split =
        WORD.matcher(command)
            .results()
            .map(word -> QUOTED.matcher(word.group()).replaceAll("$1$2"))
            .toList();
    boolean isLine =
        split.size() > 1
            && !command.contains("\\")
            && WORD.matcher(command).replaceAll("").isBlank()
            && !file(command).exists()
            && (split.getFirst().matches("[\\w.-]+")
                || file(split.getFirst()).isFile()
                || split.get(1).matches("--?\\w.*"));
    return isLine ? split : List.of(command);
  }

  private File file(String word) {
    String path = expanded(word);
    return path.startsWith("/") ? new File(path) : new File(folder.toFile(), path);
  }

  private Map<String, String> environment() {
    Map<String, String> env = new LinkedHashMap<>();
    // A child of the gate inherits next to nothing, and `docker run -e NAME` counts on inheriting.
    for (int i = 1; i < words.size(); i++) {
      String name = words.get(i);
      if (words.get(i - 1).matches("-e|--env")
          && name.matches("[A-Z][A-Z_]*")
          && !entry.map("env").containsKey(name)) {
        env.put(name, values.inherited(name));
      }
    }
    entry.list("env_vars").orElse(List.of()).forEach(name -> env.put(name, values.inherited(name)));
    for (String envFile : entry.text("envFile").stream().toList()) {
      EnvFile.read(path(envFile))
          .forEach(
              (name, value) ->
                  env.put(name, values.literal(name, value, SecretDetector.inValue(name, value))));
    }
    entry.map("env").forEach((name, value) -> env.put(name, values.named(name, value)));
    return env;
  }

  private Path path(String text) {
    String path = expanded(text);
    if (path.contains("$") || path.contains("{env:")) {
      throw new ServerSkipped("a variable names its working folder or its envFile");
    }
    try {
      return workspace.resolve(path).normalize();
    } catch (InvalidPathException e) {
      throw new ServerSkipped("its working folder or its envFile is not a path");
    }
  }

  private String expanded(String path) {
    String text = HOME.matcher(values.withPlaces(path)).replaceFirst("~");
    return text.matches("~|~/.*") ? ClientFile.HOME + text.substring(1) : text;
  }

  /** A path as the configuration writes it: relative, if it lies in that file's folder. */
  static String spelt(Path path, Path configFolder) {
    if (path.equals(configFolder)) {
      return ".";
    }
    String spelt =
        path.startsWith(configFolder)
            ? Path.of(".").resolve(configFolder.relativize(path)).toString()
            : path.toString();
    return YamlScalars.literal(spelt);
  }
}
