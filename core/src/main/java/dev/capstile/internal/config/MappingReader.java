package dev.capstile.internal.config;

import static java.util.Objects.requireNonNull;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.mapping.Effect;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.mapping.NeedSpec;
import dev.capstile.internal.mapping.Objection;
import dev.capstile.internal.mapping.Preview;
import dev.capstile.internal.mapping.Reach;
import dev.capstile.internal.mapping.Repetition;
import dev.capstile.internal.rules.condition.Condition;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the mapping of one tool, from a configuration or a profile. */
public final class MappingReader {
  private static final List<String> KEYS =
      List.of(
          "effect",
          "needs",
          "reaches",
          "refuse",
          "record",
          "idempotent",
          "cancellable",
          "fails_cleanly",
          "dedupe",
          "preview");

  private MappingReader() {}

  /**
   * A builder that holds all that {@code node} says; what the server adds is still to be set.
   *
   * @param otherKeys what else the entry may hold, for another reader
   */
  public static Mapping.Builder read(
      String server, String tool, Node node, List<String> otherKeys) {
    node.allowOnly(Stream.concat(KEYS.stream(), otherKeys.stream()).toArray(String[]::new));
    Mapping.Builder mapping = Mapping.builder(server, tool).record(node.texts("record"));
    node.find("effect").map(MappingReader::effect).ifPresent(mapping::effect);
    node.list("needs").stream().map(MappingReader::need).forEach(mapping::need);
    node.find("reaches")
        .ifPresent(
            list -> mapping.reaches(list.list().stream().map(MappingReader::reach).toList()));
    mapping.refuse(objections(node));
    node.find("idempotent").map(Node::bool).ifPresent(mapping::idempotent);
    node.find("cancellable").map(Node::bool).ifPresent(mapping::cancellable);
    node.find("fails_cleanly").map(Node::bool).ifPresent(mapping::failsCleanly);
    node.find("dedupe").map(MappingReader::dedupe).ifPresent(mapping::dedupe);
    node.find("preview").flatMap(MappingReader::preview).ifPresent(mapping::preview);
    MisspeltArguments.check(node);
    return mapping;
  }

  /** What the {@code refuse} key of a tool or a profile says. */
  public static List<Objection> objections(Node holder) {
    return holder.list("refuse").stream().map(MappingReader::objection).toList();
  }

  private static Objection objection(Node node) {
    Node when = node.allowOnly("when", "because").require("when");
    return new Objection(
        Condition.parse(when.text(), when.origin()), node.require("because").text());
  }

  private static Repetition.Dedupe dedupe(Node node) {
    List<String> by = node.allowOnly("by", "within").texts("by");
    Duration within = node.require("within").duration();
    try {
      return new Repetition.Dedupe(by, within);
    } catch (IllegalArgumentException e) {
      throw node.origin().error(requireNonNull(e.getMessage()));
    }
  }

  private static Optional<Preview> preview(Node node) {
    if (!node.isMap()) {
      return node.bool() ? Optional.of(new Preview(Map.of())) : Optional.empty();
    }
    Map<String, @Nullable Object> args =
        Json.asObject(node.allowOnly("args").require("args").json());
    if (args.isEmpty()) {
      throw node.origin()
          .error("name the tool's own switch, as in 'preview: {args: {dryRun: true}}'");
    }
    return Optional.of(new Preview(args));
  }

  private static Effect effect(Node node) {
    return switch (node.text().toLowerCase(Locale.ROOT)) {
      case "read" -> Effect.READ;
      case "write" -> Effect.WRITE;
      default -> throw node.origin().error("effect must be read or write");
    };
  }

  private static Reach reach(Node node) {
    if (!node.isMap()) {
      return new Reach(need(node), Reach.Content.ON_DISK);
    }
    node.allowOnly("cap", "when", "content");
    return new Reach(
        new NeedSpec(
            node.require("cap").text(),
            node.find("when").map(Node::text).orElse(null),
            false,
            node.origin()),
        node.find("content")
            .map(it -> it.oneOf(List.of(Reach.Content.values()), Reach.Content::code))
            .orElse(Reach.Content.ON_DISK));
  }

  private static NeedSpec need(Node node) {
    // Read as one need, the second would become part of the first one's resource.
    if ((node.isMap() ? node.require("cap") : node)
        .withoutVariables()
        .matches(".*, *[\\w-]+(\\.[\\w-]+)+( on .*)?")) {
      throw node.origin().error("write each need on a line of its own, starting with '- '");
    }
    if (!node.isMap()) {
      return new NeedSpec(node.text(), null, false, node.origin());
    }
    node.allowOnly(
        "cap",
        "when",
        "subtree",
        "whole",
        "writes",
        "parents",
        "receives",
        "lists",
        "exclude_with");
    return new NeedSpec(
        node.require("cap").text(),
        node.find("when").map(Node::text).orElse(null),
        node.find("subtree").map(Node::bool).orElse(false),
        node.find("whole").map(Node::bool).orElse(false),
        node.find("writes").map(Node::bool).orElse(false),
        node.find("parents").map(Node::bool).orElse(false),
        node.find("receives").map(Node::text).orElse(null),
        node.find("lists").map(Node::bool).orElse(false),
        node.find("exclude_with").map(Node::text).orElse(null),
        node.origin());
  }
}
