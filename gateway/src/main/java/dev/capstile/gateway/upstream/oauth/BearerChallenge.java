package dev.capstile.gateway.upstream.oauth;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a server's {@code WWW-Authenticate} header says about the token that it wants. */
record BearerChallenge(Map<String, String> parameters) {
  static final BearerChallenge NONE = new BearerChallenge(Map.of());

  private static final Pattern PARAMETER =
      Pattern.compile("([\\w-]++)\\s*+=\\s*+(?:\"((?:[^\"\\\\]++|\\\\.)*+)\"|([^\\s,\"]++))");

  /** Empty unless the header offers the Bearer scheme. */
  static Optional<BearerChallenge> parse(@Nullable String header) {
    if (header == null || !header.matches("(?is)(.*,)?\\s*bearer\\b.*")) {
      return Optional.empty();
    }
    Map<String, String> parameters = new HashMap<>();
    PARAMETER
        .matcher(header)
        .results()
        .forEach(
            found ->
                parameters.putIfAbsent(
                    found.group(1).toLowerCase(Locale.ROOT),
                    requireNonNullElse(found.group(2), found.group(3))
                        .replaceAll("\\\\(.)", "$1")));
    return Optional.of(new BearerChallenge(parameters));
  }

  Optional<String> metadataUrl() {
    return Optional.ofNullable(parameters.get("resource_metadata"));
  }

  List<String> scopes() {
    return Stream.of(parameters.getOrDefault("scope", "").split(" "))
        .filter(OAuthSettings.SCOPE.asMatchPredicate())
        .toList();
  }

  boolean wantsMoreScope() {
    return "insufficient_scope".equals(parameters.get("error"));
  }
}
