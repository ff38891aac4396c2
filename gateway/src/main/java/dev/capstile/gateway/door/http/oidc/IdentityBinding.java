package dev.capstile.gateway.door.http.oidc;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.text.FieldText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a token's agent, actor or workspace comes from. */
sealed interface IdentityBinding {
  Claim SUBJECT = new Claim("sub", Map.of());
  Claim GROUPS = new Claim("groups", Map.of());

  /** Empty unless the claims give exactly one value that a contract field can hold. */
  Optional<String> in(Map<String, Object> claims);

  /** The same for every token. */
  record Fixed(String value) implements IdentityBinding {
    @Override
    public Optional<String> in(Map<String, Object> claims) {
      return Optional.of(value);
    }
  }

  /**
   * A claim, which may be a list, as groups are.
   *
   * @param name of a claim, or else a dotted path into one
   * @param values what its values stand for, and the only ones that count; empty to take it as it
   *     is
   */
  record Claim(String name, Map<String, String> values) implements IdentityBinding {
    @Override
    public Optional<String> in(Map<String, Object> claims) {
      List<String> found = requireNonNullElse(allIn(claims), List.of());
      return found.size() == 1
          ? Optional.of(found.getFirst()).filter(IdentityBinding::fits)
          : Optional.empty();
    }

    /** Whether the issuer has left the claim out for its size, as Entra ID does past 200 groups. */
    boolean isTooLargeFor(Map<String, Object> claims) {
      return Json.asObject(claims.get("_claim_names")).containsKey(name)
          || (name.equals("groups") && claims.containsKey("hasgroups"));
    }

    /** Every value that counts; null if the claim is absent. */
    @Nullable List<String> allIn(Map<String, Object> claims) {
      Object claim = claims.containsKey(name) ? claims.get(name) : Json.at(claims, name);
      if (claim == null) {
        return null;
      }
      Stream<?> given = claim instanceof List<?> list ? list.stream() : Stream.of(claim);
      return given
          .filter(value -> value instanceof String || value instanceof Long)
          .map(value -> values.isEmpty() ? value.toString() : values.get(value.toString()))
          .filter(Objects::nonNull)
          .distinct()
          .toList();
    }
  }

  /** Reads a plain value, or {@code {claim: NAME, values: {…}}}. */
  static IdentityBinding read(YamlNode node) {
    if (!node.isMap()) {
      // As a fixed value, the name of a claim would make every caller the same person.
      if (node.text()
          .matches("sub|email|azp|client_id|preferred_username|upn|oid|tid|[{$].*|claims?[.:].*")) {
        throw node.origin()
            .error("this would be the same for every token; a claim is written like {claim: sub}");
      }
      return new Fixed(value(node));
    }
    node.allowOnly("claim", "values");
    Map<String, String> values = new HashMap<>();
    node.entries("values").forEach((given, meant) -> values.put(given, value(meant)));
    if (values.isEmpty() && node.find("values").isPresent()) {
      throw node.origin().error("'values' is empty; leave it out to take the claim as it is");
    }
    return new Claim(node.require("claim").text(), Map.copyOf(values));
  }

  /** Reads a setting that only a claim can give. */
  static Claim readClaim(YamlNode node) {
    if (node.isMap() && read(node) instanceof Claim claim) {
      return claim;
    }
    throw node.origin().error("this must name a claim, like {claim: NAME}");
  }

  private static String value(YamlNode node) {
    String value = node.text();
    if (!fits(value)) {
      throw node.origin().error("this must be one line of 1 to 512 characters");
    }
    return value;
  }

  private static boolean fits(String value) {
    return !value.isBlank() && FieldText.fault("", value).isEmpty();
  }
}
