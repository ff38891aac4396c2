package dev.capstile.internal.config;

import static java.util.Objects.requireNonNull;

import dev.capstile.internal.approvals.ApprovalSettings;
import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.rules.PolicySpec;
import dev.capstile.internal.source.InvalidConfiguration;
import dev.capstile.internal.source.Origin;
import dev.capstile.internal.writes.WriteSettings;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A {@code capstile.yaml}. Loading checks its syntax, version and top-level keys; each section is
 * read when it is asked for, so a command needs only the variables of the sections that it uses.
 * Every method may throw {@link InvalidConfiguration}.
 */
public final class ConfigurationFile {
  /** Beside the file: the default place of the ledger, and out of every agent's reach. */
  public static final String OWN_FOLDER = ".capstile";

  /** Beside the file: a file here holds the variable of its name, if the environment lacks it. */
  public static final String SECRETS_FOLDER = OWN_FOLDER + "/secrets";

  private final Path file;
  private final YamlNode root;
  private final Function<String, @Nullable String> env;
  private final String text;
  private final List<ToolAnnotations> declared;

  private ConfigurationFile(
      Path file,
      Function<String, @Nullable String> env,
      String text,
      YamlNode root,
      List<ToolAnnotations> declared) {
    this.declared = declared;
    this.env = env;
    this.text = text;
    this.file = file;
    this.root = root;
  }

  /** Reads a file, whose values take their variables from {@code env}. */
  public static ConfigurationFile load(Path file, Function<String, @Nullable String> env) {
    return parse(file, env, Yaml.textOf(file), file.toString());
  }

  /** Reads a resource, such as one in a jar, as if it were a file in the working folder. */
  public static ConfigurationFile load(URL resource, Function<String, @Nullable String> env) {
    String name = resource.getPath().replaceFirst(".*/", "");
    return parse(Path.of(name), env, Yaml.textOf(resource, name), name);
  }

  /** This file beside a program whose annotations declare these tools. */
  public ConfigurationFile withDeclared(List<ToolAnnotations> tools) {
    return new ConfigurationFile(file, env, text, root, tools);
  }

  /** Another file, read as if it stood in this one's place: with its folder and its secrets. */
  public ConfigurationFile replacedBy(Path other) {
    return parse(file, env, Yaml.textOf(other), other.toString());
  }

  /** This file as it would be with another text. */
  public ConfigurationFile withText(String other) {
    return parse(file, env, other, file.toString());
  }

  /** The file as it was written. */
  public String text() {
    return text;
  }

  /** The text of each of the user's own profiles, as the sections read so far have found it. */
  public Map<Path, String> includedTexts() {
    return root.includedTexts();
  }

  private static ConfigurationFile parse(
      Path file, Function<String, @Nullable String> env, String text, String shownAs) {
    YamlNode root =
        Yaml.parse(
            text,
            new YamlDocument(shownAs, Yaml.folderOf(file), name -> variable(name, env, file)));
    // First, because a file for another version is likely to have other keys too.
    Optional<YamlNode> version = root.find("version");
    if (version.isPresent() && !version.get().text().equals("1")) {
      throw version.get().origin().error("this program reads only 'version: 1'");
    }
    List<String> known =
        List.of(
            "version",
            "environment",
            "store",
            "audit",
            "writes",
            "approvals",
            "approve_in_client",
            "serve",
            "alerts",
            "tracing",
            "servers",
            "framework_tools",
            "deny",
            "roles",
            "tasks",
            "tests",
            "agents");
    root.entries()
        .forEach(
            (key, value) -> {
              if (!key.startsWith("x-")) {
                KeyMessages.requireKnown(key, known, value.origin());
              }
            });
    if (version.isEmpty()) {
      throw root.origin().error("the version is missing; start the file with 'version: 1'");
    }
    return new ConfigurationFile(file, env, text, root, List.of());
  }

  /** The whole file, for the sections that other modules read. */
  public YamlNode root() {
    return root;
  }

  /** The absolute folder of the file, which is the base of relative paths. */
  public Path folder() {
    return Yaml.folderOf(file);
  }

  /** The mappings of the tools that a Java program brings through a framework. */
  public FrameworkMappings frameworkMappings() {
    return new FrameworkMappings(root.entries("framework_tools"), folder(), declared);
  }

  /** The rules, roles and agents. */
  public PolicySpec policy() {
    PolicySpec policy = PolicyReader.read(root, folder());
    MisspeltArguments.check(policy, root);
    return policy;
  }

  /** Where the ledger is. */
  public StoreLocation store() {
    YamlNode store = root.find("store").orElse(null);
    if (store == null) {
      return new StoreLocation.Sqlite(folder().resolve(OWN_FOLDER).resolve("ledger.db"));
    }
    try {
      if (StoreLocation.isLikeUrl(store.text())) {
        return StoreLocation.Postgres.parse(store.text(), folder());
      }
      Path path = store.path();
      StoreLocation.Sqlite.requirePlainPath(store.text());
      return new StoreLocation.Sqlite(path);
    } catch (IllegalArgumentException e) {
      throw store.origin().error(requireNonNull(e.getMessage()));
    }
  }

  /** How arguments are hashed for the audit: null leaves that to the ledger's own key. */
  public @Nullable JsonHash argsHash() {
    Optional<YamlNode> inline = audit("hash_key");
    Optional<YamlNode> inFile = audit("hash_key_file");
    if (inline.isPresent() && inFile.isPresent()) {
      throw inFile.get().origin().error("give 'hash_key' or 'hash_key_file', not both");
    }
    Optional<YamlNode> unkeyed = audit("unsafe_unkeyed_hashes").filter(YamlNode::bool);
    if (unkeyed.isPresent() && (inline.isPresent() || inFile.isPresent())) {
      throw unkeyed.get().origin().error("give a hash key or 'unsafe_unkeyed_hashes', not both");
    }
    return inline
        .map(key -> keyed(key.text(), key))
        .or(() -> inFile.map(key -> keyed(contentOf(key), key)))
        .or(() -> unkeyed.map(node -> JsonHash.SHA_256))
        .orElse(null);
  }

  /** How long and how much is remembered of writes. */
  public WriteSettings writes() {
    return root.find("writes").map(SettingsReader::writes).orElse(WriteSettings.DEFAULT);
  }

  /** How long approvals last. */
  public ApprovalSettings approvals() {
    return root.find("approvals").map(SettingsReader::approvals).orElse(ApprovalSettings.DEFAULT);
  }

  /** The agents that are in observe mode. Unlike the policy, this takes no rule's variables. */
  public List<String> observedAgents() {
    return root.entries("agents").entrySet().stream()
        .filter(agent -> PolicyReader.isObserved(agent.getValue()))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** The agents whose person may approve their calls in the MCP client. */
  public List<String> agentsApprovedInClient() {
    String key = "approve_in_client";
    boolean byDefault = root.find(key).map(YamlNode::bool).orElse(false);
    return root.entries("agents").entrySet().stream()
        .filter(agent -> agent.getValue().find(key).map(YamlNode::bool).orElse(byDefault))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** What no agent may reach: this file, the key's file, and the ledger with its side files. */
  public List<Path> ownFiles() {
    List<Path> own = new ArrayList<>();
    own.add(file.toAbsolutePath());
    own.add(folder().resolve(OWN_FOLDER));
    audit("hash_key_file").map(YamlNode::path).ifPresent(own::add);
    own.addAll(store().files());
    // In a folder that holds the configuration, the .gitignore is the project's.
    if (store() instanceof StoreLocation.Sqlite(Path ledger)
        && !folder().normalize().startsWith(ledger.resolveSibling(".").normalize())) {
      own.add(ledger.resolveSibling(".gitignore"));
    }
    return List.copyOf(own);
  }

  /** A desktop client starts the gate without a shell's variables, but cannot take files away. */
  private static @Nullable String variable(
      String name, Function<String, @Nullable String> env, Path file) {
    String value = env.apply(name);
    Path secret = Yaml.folderOf(file).resolve(SECRETS_FOLDER).resolve(name);
    return (value == null || value.isEmpty()) && Files.exists(secret)
        ? TextFiles.read(secret, new Origin(secret.toString(), 0), "the secret's file").strip()
        : value;
  }

  private Optional<YamlNode> audit(String key) {
    return root.find("audit")
        .flatMap(
            audit ->
                audit.allowOnly("hash_key", "hash_key_file", "unsafe_unkeyed_hashes").find(key));
  }

  private static JsonHash keyed(String key, YamlNode source) {
    if (key.isBlank()) {
      throw source.origin().error("the hash key is empty");
    }
    return JsonHash.keyed(key.strip());
  }

  private static String contentOf(YamlNode keyFile) {
    return TextFiles.read(keyFile.path(), keyFile.origin(), "the key file");
  }
}
