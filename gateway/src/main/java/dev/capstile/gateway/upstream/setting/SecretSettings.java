package dev.capstile.gateway.upstream.setting;

import dev.capstile.gateway.process.Redactor;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.text.Utf8;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads the values of one server that may be secret, and remembers them so they can be masked. */
public final class SecretSettings {
  /** Room for a chain of certificates, and half of what Linux takes in one variable. */
  private static final int MAX_FILE_BYTES = 64 * 1024;

  private static final Pattern MAY_BE_SECRET =
      Pattern.compile("(?i)token|secret|key|passw|credential|(?<!no)_proxy");

  private final YamlNode server;
  private final Path configFolder;
  private final List<String> fromFiles = new ArrayList<>();
  private final List<String> values = new ArrayList<>();
  private final List<Path> files = new ArrayList<>();

  /** Any variable in a server's entry may hold a secret, whatever it is called. */
  public SecretSettings(YamlNode server, Path configFolder) {
    this.server = server;
    this.configFolder = configFolder;
    server
        .scalars()
        .flatMap(text -> text.variables().values())
        .filter(value -> !isPath(value, configFolder))
        .forEach(values::add);
  }

  /** Text, or {@code {file: PATH, prefix: TEXT}}. */
  public String read(YamlNode node) {
    if (!node.isMap()) {
      return remember(node.fixedText());
    }
    YamlNode file = node.allowOnly("file", "prefix").require("file");
    watch(file.path());
    String content = remember(content(file));
    String value = node.find("prefix").map(YamlNode::text).orElse("") + content;
    // With a prefix such as "Basic ", the content hides a password.
    fromFiles.addAll(List.of(content, value));
    return value;
  }

  /** Counts a file among the server's own, which no tool may touch and whose changes apply. */
  public Path watch(Path file) {
    files.add(file);
    return file;
  }

  /** The server's {@code env}. */
  public Map<String, String> variables(YamlNode server) {
    Map<String, String> env = new HashMap<>();
    server
        .entries("env")
        .forEach(
            (name, node) -> {
              String value = read(node);
              if (name.isEmpty() || name.contains("=") || (name + value).contains("\0")) {
                throw node.origin()
                    .error("write each variable as 'NAME: value', with no NUL character");
              }
              env.put(name, value);
            });
    return env;
  }

  /** A variable of the gate's own that the server gets too. A token or a proxy's URL is masked. */
  public Optional<String> inherit(String name) {
    Optional<String> value = server.variables().lookUp(name);
    if (MAY_BE_SECRET.matcher(name).find()) {
      value.map(this::remember).ifPresent(fromFiles::add);
    }
    return value;
  }

  /** The values that have been read. */
  public List<String> values() {
    return List.copyOf(values);
  }

  /** The values that are credentials and not mere settings, once the whole entry has been read. */
  public Set<String> credentials() {
    var finder = new CredentialFinder();
    finder.searchServer(server);
    fromFiles.forEach(content -> finder.search(content, CredentialLikelihood.CERTAIN));
    return finder.found().stream()
        .filter(value -> !isPath(value, configFolder))
        .collect(Collectors.toUnmodifiableSet());
  }

  /** The files that have been read. */
  public List<Path> files() {
    return List.copyOf(files);
  }

  /** Masks all that has been read, and whatever looks like a credential in {@code settings}. */
  public Redactor redactor(String settings) {
    return new Redactor(values, settings);
  }

  private String remember(String value) {
    values.add(value);
    return value;
  }

  /** Asks the disk, as one Base64 key in 64 starts with a slash too. */
  private static boolean isPath(String value, Path configFolder) {
    try {
      Path path = configFolder.resolve(value);
      Path parent = path.getParent();
      return Files.exists(path)
          || (value.lastIndexOf('/') > 0
              && parent != null
              && parent.getNameCount() > 0
              && Files.isDirectory(parent));
    } catch (InvalidPathException e) {
      return false;
    }
  }

  private static String content(YamlNode file) {
    Path path = file.path();
    try {
      if (!Files.isRegularFile(path) || Files.size(path) > MAX_FILE_BYTES) {
        throw file.origin().error("a secret's file must exist, and hold at most 64 KiB");
      }
      String text = Utf8.decode(Files.readAllBytes(path)).strip();
      if (text.isEmpty()) {
        throw file.origin().error("the secret's file is empty");
      }
      return text;
    } catch (CharacterCodingException e) {
      throw file.origin().error("the secret's file is not UTF-8 text; save it as UTF-8");
    } catch (IOException e) {
      throw file.origin().error("the secret's file cannot be read by this user");
    }
  }
}
