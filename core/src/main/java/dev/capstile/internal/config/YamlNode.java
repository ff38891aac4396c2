package dev.capstile.internal.config;

import static java.util.stream.Collectors.joining;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.scope.file.PathResolver;
import dev.capstile.internal.source.InvalidConfiguration;
import dev.capstile.internal.source.Origin;
import dev.capstile.internal.text.Amounts;
import dev.capstile.internal.text.Instants;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A YAML value that knows where it stands. A getter that does not fit throws {@link
 * InvalidConfiguration}, whose message names the place and never quotes the value.
 *
 * <p>Variables are expanded only when a getter reads a value. So they cannot change the structure,
 * and those of a section that nobody reads need not be set.
 */
public final class YamlNode {
  /** Keys whose values are for people or models to read, and may speak of {@code $HOME}. */
  private static final List<String> PROSE = List.of("'description'", "'because'", "'name'");

  /** Programs that expand variables in the words which follow them. */
  private static final Pattern SHELL =
      Pattern.compile(
          "(?i)(?:.*[/\\\\])?(?:(?:a|ba|da|k|z|fi|s)?sh|cmd|pwsh|powershell|wsl|su|envsubst)(?:\\.exe)?");

  private static final Pattern CALL_PLACEHOLDER =
      Pattern.compile("\\{ *\\+?(?:call|args)\\.[\\w.]+[^{}]*}");

  private final YamlDocument document;
  private final int line;
  private final String subject;
  private final YamlValue value;

  /** Whether {@code $NAME} and the like are ordinary text here. */
  private final boolean freeText;

  YamlNode(YamlDocument document, int line, String subject, YamlValue value) {
    this(document, line, subject, value, PROSE.contains(subject));
  }

  YamlNode(YamlDocument document, int line, String subject, YamlValue value, boolean freeText) {
    this.freeText = freeText;
    this.document = document;
    this.line = line;
    this.subject = subject;
    this.value = value;
  }

  /** Where this value stands; in a map, that is the line of its key. */
  public Origin origin() {
    return document.at(line);
  }

  /** Whether this is a map, as the long form of a rule is. */
  public boolean isMap() {
    return value instanceof YamlValue.Entries;
  }

  /** The entries of a map, in the file's order. A key with nothing after it is an empty map. */
  public Map<String, YamlNode> entries() {
    if (value instanceof YamlValue.Entries(var entries)) {
      return entries;
    }
    if (isNull()) {
      return Map.of();
    }
    throw mistake("must be a map of 'key: value' lines, with a space after each colon");
  }

  /** The entries of the map under a key; none if the key is absent. */
  public Map<String, YamlNode> entries(String key) {
    return find(key).map(YamlNode::entries).orElse(Map.of());
  }

  /** The value of a key that may be left out. */
  public Optional<YamlNode> find(String key) {
    return Optional.ofNullable(entries().get(key));
  }

  /** The value of a key that must be there. */
  public YamlNode require(String key) {
    return find(key).orElseThrow(() -> mistake("needs the key '" + key + "'"));
  }

  /** Refuses any other key in this map, and names the nearest of these. */
  public YamlNode allowOnly(String... keys) {
    List<String> known = List.of(keys);
    entries().forEach((key, child) -> KeyMessages.requireKnown(key, known, child.origin()));
    return this;
  }

  /** The items of a list. A lone scalar is a list of one, and nothing is a list of none. */
  public List<YamlNode> list() {
    return switch (value) {
      case YamlValue.Items(var items) -> items;
      case YamlValue.Scalar scalar -> scalar.isNull() ? List.of() : List.of(this);
      case YamlValue.Entries entries -> throw mistake("must be a list; start each item with '- '");
    };
  }

  /** The items of the list under a key; none if the key is absent. */
  public List<YamlNode> list(String key) {
    return find(key).map(YamlNode::list).orElse(List.of());
  }

  /** The items of a list of names, in which {@code a, b} counts as {@code [a, b]}. */
  public List<YamlNode> names() {
    return list().stream().flatMap(YamlNode::splitAtCommas).toList();
  }

  /** The {@link #names} under a key; none if the key is absent. */
  public List<YamlNode> names(String key) {
    return find(key).map(YamlNode::names).orElse(List.of());
  }

  /** The texts of the {@link #names} under a key. */
  public List<String> texts(String key) {
    return names(key).stream().map(YamlNode::text).toList();
  }

  /** The items of a list that follows {@code program} on a command line. */
  public List<YamlNode> wordsAfter(String program) {
    if (typed().matches("-\\S*\\s.*|.*,\\s.*")) {
      throw mistake("is a list of words, like [-y, server]; no shell splits a line");
    }
    List<YamlNode> words = new ArrayList<>();
    boolean forShell = SHELL.matcher(program).matches();
    for (YamlNode word : list()) {
      words.add(
          forShell ? new YamlNode(document, word.line, word.subject, word.value, true) : word);
      forShell |= SHELL.matcher(word.variables().blankedOut()).matches();
    }
    return words;
  }

  /** A scalar as it was typed, so {@code 1.10} and {@code no} stay as they are. */
  public String text() {
    if (!freeText) {
      ForeignVariables.refuse(variables().blankedOut(), origin());
    }
    return verbatim();
  }

  /** As {@link #text}, for a setting that is read once and so cannot depend on a call. */
  public String fixedText() {
    if (!freeText && CALL_PLACEHOLDER.matcher(variables().blankedOut()).find()) {
      throw mistake(
          "is the same for every call, so a placeholder such as {call.actorId} is not filled in");
    }
    return text();
  }

  /** As {@link #text}, where a {@code $NAME} may be meant for another program to read. */
  public String verbatim() {
    return switch (value) {
      case YamlValue.Scalar scalar -> {
        // YAML's other spelling of null, ~, is the home folder to the person who typed it.
        if (scalar.isNull() && !scalar.text().equals("~")) {
          throw mistake("has no value");
        }
        yield variables().expanded();
      }
      case YamlValue.Items items -> throw mistake("must be one value, not a list");
      case YamlValue.Entries entries ->
          throw mistake("must be text, not a map; quote text that holds ': ' or starts with {");
    };
  }

  /** As {@link #text}, but an empty variable is an error: {@code file:${DIR}/} would be the top. */
  String textWithNoGap() {
    String text = text();
    variables().requireFilled();
    return text;
  }

  /** True, yes or on; false, no or off; in any case. */
  public boolean bool() {
    return switch (text().toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> throw mistake("must be true or false");
    };
  }

  /** The choice whose code this is, in any case. */
  public <T> T oneOf(Collection<T> choices, Function<T, String> code) {
    String text = text();
    return choices.stream()
        .filter(choice -> code.apply(choice).equalsIgnoreCase(text))
        .findFirst()
        .orElseThrow(
            () -> mistake("must be one of " + choices.stream().map(code).collect(joining(", "))));
  }

  /** A whole number. */
  public int integer() {
    String text = text();
    try {
      return Integer.parseInt(text);
    } catch (NumberFormatException e) {
      throw mistake("must be a whole number");
    }
  }

  /** A duration such as {@code 30s}, {@code 1h30m} or {@code 7 days}. */
  public Duration duration() {
    return read(Amounts::duration);
  }

  /** A size such as {@code 1MiB}, in bytes. */
  public long size() {
    return read(Amounts::size);
  }

  /** A time with an offset, or a date, which stands for the start of that day in UTC. */
  public Instant instant() {
    return read(Instants::parse);
  }

  /** An absolute path, from one that may be relative to the file or start with {@code ~}. */
  public Path path() {
    if (!freeText) {
      ForeignVariables.refuseInPath(variables().blankedOut(), origin());
    }
    String text = fixedText();
    if (text.isBlank()) {
      throw mistake("must be a path, but is empty");
    }
    if (File.separatorChar == '/' && text.matches("(?:[A-Za-z]:|\\.\\.?|~)\\\\.*")) {
      throw mistake("is a Windows path; on this system, write one like ./data/file");
    }
    try {
      return document.folder().resolve(PathResolver.expandHome(text)).normalize();
    } catch (InvalidPathException e) {
      throw mistake("is not a path that this system can spell");
    }
  }

  /** The YAML file at this {@link #path}, which sees no variables. It is read from disk once. */
  public YamlNode includedFile() {
    Path file = path();
    return Yaml.parse(document.included().computeIfAbsent(file, Yaml::textOf), file, name -> null);
  }

  Map<Path, String> includedTexts() {
    return Map.copyOf(document.included());
  }

  /** The value as maps, lists, strings, numbers, booleans and nulls. */
  public @Nullable Object json() {
    return switch (value) {
      case YamlValue.Scalar scalar when scalar.isNull() -> null;
      case YamlValue.Scalar scalar when scalar.isBoolean() -> bool();
      case YamlValue.Scalar scalar -> scalar.isNumber() ? Json.parse(scalar.text()) : verbatim();
      case YamlValue.Items(var items) -> items.stream().map(YamlNode::json).toList();
      case YamlValue.Entries(var entries) -> {
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        entries.forEach((key, child) -> object.put(key, child.json()));
        yield Collections.unmodifiableMap(object);
      }
    };
  }

  /** This value if it is a scalar, or else all the scalars inside it. */
  public Stream<YamlNode> scalars() {
    return switch (value) {
      case YamlValue.Scalar scalar -> Stream.of(this);
      case YamlValue.Items(var items) -> items.stream().flatMap(YamlNode::scalars);
      case YamlValue.Entries(var entries) -> entries.values().stream().flatMap(YamlNode::scalars);
    };
  }

  /** The variables in this scalar; a list or a map has none of its own. */
  public Variables variables() {
    return new Variables(typed(), document.env(), origin());
  }

  YamlValue value() {
    return value;
  }

  private String typed() {
    return value instanceof YamlValue.Scalar scalar ? scalar.text() : "";
  }

  private Stream<YamlNode> splitAtCommas() {
    String text = text();
    // A comma inside a distinguished name, such as CN=gate,O=shop, separates nothing.
    if (!text.matches("[^=]*[,;][^=]*")) {
      return Stream.of(this);
    }
    return Stream.of(text.split("[,;]", -1))
        .map(String::strip)
        .filter(name -> !name.isEmpty())
        .map(name -> new YamlValue.Scalar(YamlScalars.literal(name), false))
        .map(name -> new YamlNode(document, line, subject, name));
  }

  private boolean isNull() {
    return value instanceof YamlValue.Scalar scalar && scalar.isNull();
  }

  private <T> T read(Function<String, T> parser) {
    String text = text();
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException e) {
      throw mistake(String.valueOf(e.getMessage()));
    }
  }

  private InvalidConfiguration mistake(String predicate) {
    return origin().error(subject + " " + predicate);
  }
}
