package dev.capstile.gateway.upstream.setting;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.internal.config.YamlLine;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.text.Utf8;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * Tells the credentials in a server's entry from its ordinary settings. A result may well repeat a
 * region or a base URL, and must keep it.
 */
final class CredentialFinder {
  /** The keys of an entry or of a tool whose values the server gets, beside env and headers. */
  private static final Set<String> SENT =
      Set.of("args", "url", "endpoint", "query", "body", "run", "stdin");

  /** What people put where no credential is needed. They are too common in results to mask. */
  private static final Set<String> PLACEHOLDERS =
      Set.of(
          "bearer",
          "default",
          "disabled",
          "enabled",
          "example",
          "oauth2",
          "optional",
          "password",
          "postgres",
          "required",
          "secret",
          "unused");

  /** A webhook's secret has at least this many characters; most ids in a path have fewer. */
  private static final int MIN_PATH_SECRET = 20;

  private static final Pattern VARIABLE = Pattern.compile("(?<!\\$)\\$\\{([A-Za-z_]\\w*)");
  private static final Pattern SLOT = Pattern.compile("\\{[^\"{}]*}|\\$[A-Z_]+");
  private static final Pattern URL =
      Pattern.compile("\\b[\\w+:]{1,32}://(?:([^/:@\\s]*)(?::([^/\\s]*))?@)?[^/?\\s]*([^?\\s]*)");
  private static final Pattern SCHEME =
      Pattern.compile("(?i)\\b(bearer|basic|token) +([^\\s\"',]+)");
  private static final Pattern NAMED_VALUE =
      Pattern.compile(
          "(?<![\\w./@-])(?:([\\w.-]++)[\"']?\\s*[=:]\\s*|(--[\\w-]++) +)[\"']?(?=([^;&,\"'\\s]+))");
  private static final Pattern SEPARATOR = Pattern.compile("[\\s;:,=]+");

  private final Set<String> found = new HashSet<>();

  Set<String> found() {
    return found;
  }

  /** Searches an entry that has been read without a mistake. */
  void searchServer(YamlNode server) {
    server.entries().forEach(this::searchMember);
  }

  /** Searches one value, and the URLs, headers and named values inside it. */
  void search(String text, CredentialLikelihood secrecy) {
    String value = text.strip();
    if (SLOT.matcher(value).matches()) {
      return;
    }
    Matcher scheme = SCHEME.matcher(value);
    if (scheme.matches() && secrecy == CredentialLikelihood.CERTAIN) {
      add(scheme.group(2));
    } else if (value.startsWith("{") && searchJson(value)) {
      return;
    } else if (!URL.matcher(value).lookingAt() && secrecy.covers(value)) {
      add(value);
      if (secrecy == CredentialLikelihood.CERTAIN) {
        addParts(value);
      }
    }
    scheme.reset().results().forEach(this::searchScheme);
    URL.matcher(value).results().forEach(this::searchUrl);
    NAMED_VALUE.matcher(value).results().forEach(this::searchNamed);
  }

  private void searchMember(String key, YamlNode node) {
    if (key.equals("tools")) {
      node.entries().values().stream().filter(YamlNode::isMap).forEach(this::searchServer);
    } else if (key.equals("env") || key.equals("headers")) {
      walk("", node, CredentialLikelihood.POSSIBLE);
    } else {
      walk("", node, SENT.contains(key) ? CredentialLikelihood.NONE : null);
    }
  }

  /**
   * @param unnamed the secrecy of a text whose name says nothing; null if only variables count
   */
  private void walk(String name, YamlNode node, @Nullable CredentialLikelihood unnamed) {
    if (node.isMap()) {
      node.entries().forEach((key, member) -> walk(key, member, unnamed));
    } else if (node.list().equals(List.of(node))) {
      searchScalar(name, node, unnamed);
    } else {
      String option = name;
      for (YamlNode word : node.list()) {
        walk(option, word, unnamed);
        String written = YamlLine.of(word).replace("\"", "");
        option = written.matches("-[\\w-]+") ? written : name;
      }
    }
  }

  private void searchScalar(String name, YamlNode scalar, @Nullable CredentialLikelihood unnamed) {
    List<String> values = scalar.variables().values().toList();
    List<String> names =
        VARIABLE.matcher(YamlLine.of(scalar)).results().map(match -> match.group(1)).toList();
    for (int i = 0; i < values.size(); i++) {
      // A variable that is not set has no value here, and then any name may be this value's.
      Stream<String> own = names.size() == values.size() ? Stream.of(names.get(i)) : names.stream();
      search(
          values.get(i), secrecy(Stream.concat(Stream.of(name), own), CredentialLikelihood.LIKELY));
    }
    if (unnamed != null && !(scalar.json() instanceof Boolean)) {
      search(
          String.valueOf(scalar.json()),
          secrecy(Stream.of(name), values.isEmpty() ? unnamed : CredentialLikelihood.NONE));
    }
  }

  private static CredentialLikelihood secrecy(
      Stream<String> names, CredentialLikelihood otherwise) {
    return names
        .flatMap(name -> CredentialLikelihood.ofName(name).stream())
        .max(Comparator.naturalOrder())
        .orElse(otherwise);
  }

  /** False if the text is not JSON. */
  private boolean searchJson(String text) {
    try {
      searchJson("", Json.parse(text));
      return true;
    } catch (JacksonException | IllegalArgumentException e) {
      return false;
    }
  }

  private void searchJson(String name, @Nullable Object value) {
    switch (value) {
      case Map<?, ?> object -> Json.asObject(object).forEach(this::searchJson);
      case List<?> list -> list.forEach(element -> searchJson(name, element));
      case String text -> search(text, secrecy(Stream.of(name), CredentialLikelihood.POSSIBLE));
      case null, default -> {}
    }
  }

  private void searchScheme(MatchResult match) {
    String credential = match.group(2);
    if (CredentialLikelihood.isOrdinary(credential)) {
      return;
    }
    add(credential);
    if (match.group(1).equalsIgnoreCase("basic")) {
      try {
        String[] login = new String(Base64.getDecoder().decode(credential), UTF_8).split(":", 2);
        addLogin(login[0], login.length == 2 ? login[1] : "");
      } catch (IllegalArgumentException _) {
        // It is no Base64, so it hides no password.
      }
    }
  }

  private void searchUrl(MatchResult url) {
    if (url.group(1) != null) {
      addLogin(url.group(1), url.group(2) == null ? "" : url.group(2));
    }
    Stream.of(url.group(3).split("/", -1))
        .filter(
            segment ->
                segment.length() >= MIN_PATH_SECRET
                    && CredentialLikelihood.POSSIBLE.covers(segment))
        .forEach(this::add);
  }

  private void searchNamed(MatchResult pair) {
    String name = pair.group(1) == null ? pair.group(2) : pair.group(1);
    String value = pair.group(3);
    // After a name in a text, // starts a URL, and { or $ a placeholder.
    if (!value.matches("(?://|[{$]).*")
        && secrecy(Stream.of(name), CredentialLikelihood.NONE).covers(value)) {
      addEncoded(value);
    }
  }

  /** Many APIs take their key as the user's name. */
  private void addLogin(String user, String password) {
    if (!password.isEmpty()) {
      add(user + ":" + password);
      addEncoded(password);
    }
    if ((password.isEmpty() ? CredentialLikelihood.LIKELY : CredentialLikelihood.POSSIBLE)
        .covers(user)) {
      addEncoded(user);
    }
  }

  /** A server may repeat only one line of a key file, or one of several cookies. */
  private void addParts(String value) {
    Stream.of(SEPARATOR.split(value, -1))
        .filter(part -> !CredentialLikelihood.isOrdinary(part))
        .forEach(this::add);
  }

  /** Adds a value that may be percent-encoded, and what it stands for. */
  private void addEncoded(String value) {
    add(value);
    try {
      add(Utf8.percentDecode(value));
    } catch (IllegalArgumentException _) {
      // Its percent signs are its own.
    }
  }

  private void add(String value) {
    if (!PLACEHOLDERS.contains(value.toLowerCase(Locale.ROOT))) {
      found.add(value);
    }
  }
}
