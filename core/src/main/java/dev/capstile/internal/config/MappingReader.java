package dev.capstile.internal.config;

import static java.util.Objects.requireNonNull;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.mapping.Effect;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.mapping.MappingBuilder;
import dev.capstile.internal.mapping.NeedSpec;
import dev.capstile.internal.mapping.PreviewArguments;
import dev.capstile.internal.mapping.ReachedFiles;
import dev.capstile.internal.mapping.RefusedArguments;
import dev.capstile.internal.mapping.RetrySettings;
import dev.capstile.internal.mapping.ToolLabels;
import dev.capstile.internal.mapping.ValuePath;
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
          "only_reaches",
          "refuse",
          "record",
          "redact",
          "idempotent",
          "cancellable",
          "fails_cleanly",
          "dedupe",
          "result",
          "trusted_fields",
          "private",
          "targets",
          "preview");

  private MappingReader() {}

  /**
   * A builder that holds all that {@code node} says; what the server adds is still to be set.
   *
   * @param otherKeys what else the entry may hold, for another reader
   */
  public static MappingBuilder read(
      String server, String tool, YamlNode node, List<String> otherKeys) {
    node.allowOnly(Stream.concat(KEYS.stream(), otherKeys.stream()).toArray(String[]::new));
    MappingBuilder mapping = Mapping.builder(server, tool).record(node.texts("record"));
    node.find("effect").map(MappingReader::effect).ifPresent(mapping::effect);
    node.list("needs").stream().map(MappingReader::need).forEach(mapping::need);
    node.find("reaches")
        .ifPresent(
            list -> mapping.reaches(list.list().stream().map(MappingReader::reach).toList()));
    if (node.find("only_reaches").map(YamlNode::bool).orElse(false)) {
      node.require("reaches");
      mapping.onlyReaches();
    }
    mapping.refuse(objections(node));
    node.names("redact").forEach(field -> redact(mapping, field));
    node.find("idempotent").map(YamlNode::bool).ifPresent(mapping::idempotent);
    node.find("cancellable").map(YamlNode::bool).ifPresent(mapping::cancellable);
    node.find("fails_cleanly").map(YamlNode::bool).ifPresent(mapping::failsCleanly);
    node.find("dedupe").map(MappingReader::dedupe).ifPresent(mapping::dedupe);
    node.find("preview").flatMap(MappingReader::preview).ifPresent(mapping::preview);
    mapping.label(labels -> labels(node, labels));
    MisspeltArguments.check(node);
    return mapping;
  }

  /** What the {@code refuse} key of a tool or a profile says. */
  public static List<RefusedArguments> objections(YamlNode holder) {
    return holder.list("refuse").stream().map(MappingReader::objection).toList();
  }

  private static void redact(MappingBuilder mapping, YamlNode field) {
    String name = field.text();
    try {
      mapping.redact(List.of(name));
    } catch (IllegalArgumentException e) {
      throw field.origin().error(requireNonNull(e.getMessage()));
    }
  }

  private static RefusedArguments objection(YamlNode node) {
    YamlNode when = node.allowOnly("when", "because").require("when");
    return new RefusedArguments(
        Condition.parse(when.text(), when.origin()), node.require("because").text());
  }

  private static ToolLabels labels(YamlNode tool, ToolLabels given) {
    ToolLabels labels =
        tool.find("result")
            .map(
                it ->
                    given.withResult(
                        it.oneOf(List.of(ToolLabels.Trust.values()), ToolLabels.Trust::code)))
            .orElse(given)
            .withTrustedFields(fields(tool, "trusted_fields"));
    if (tool.find("private").map(YamlNode::bool).orElse(false)) {
      labels = labels.asPrivate();
    }
    return tool.find("targets").isPresent() ? labels.withTargets(fields(tool, "targets")) : labels;
  }

  private static List<String> fields(YamlNode tool, String key) {
    for (YamlNode field : tool.names(key)) {
      try {
        ValuePath.parse(field.text());
      } catch (IllegalArgumentException e) {
        throw field.origin().error(requireNonNull(e.getMessage()));
      }
    }
    return tool.texts(key);
  }

  private static RetrySettings.Dedupe dedupe(YamlNode node) {
    List<String> by = node.allowOnly("by", "within").texts("by");
    Duration within = node.require("within").duration();
    try {
      return new RetrySettings.Dedupe(by, within);
    } catch (IllegalArgumentException e) {
      throw node.origin().error(requireNonNull(e.getMessage()));
    }
  }

  private static Optional<PreviewArguments> preview(YamlNode node) {
    if (!node.isMap()) {
      return node.bool() ? Optional.of(new PreviewArguments(Map.of())) : Optional.empty();
    }
    Map<String, @Nullable Object> args =
        Json.asObject(node.allowOnly("args").require("args").json());
    if (args.isEmpty()) {
      throw node.origin()
          .error("name the tool's own switch, as in 'preview: {args: {dryRun: true}}'");
    }
    return Optional.of(new PreviewArguments(args));
  }

  private static Effect effect(YamlNode node) {
    return switch (node.text().toLowerCase(Locale.ROOT)) {
      case "read" -> Effect.READ;
      case "write" -> Effect.WRITE;
      default -> throw node.origin().error("effect must be read or write");
    };
  }

  private static ReachedFiles reach(YamlNode node) {
    if (!node.isMap()) {
      return new ReachedFiles(need(node), ReachedFiles.Content.ON_DISK);
    }
    node.allowOnly("cap", "when", "content", "matching");
    return new ReachedFiles(
        new NeedSpec(
            node.require("cap").text(),
            node.find("when").map(YamlNode::text).orElse(null),
            false,
            node.origin()),
        node.find("content")
            .map(it -> it.oneOf(List.of(ReachedFiles.Content.values()), ReachedFiles.Content::code))
            .orElse(ReachedFiles.Content.ON_DISK),
        node.find("matching").map(YamlNode::text).orElse(null));
  }

  private static NeedSpec need(YamlNode node) {
    // Read as one need, the second would become part of the first one's resource.
    if ((node.isMap() ? node.require("cap") : node)
        .variables()
        .blankedOut()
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
        node.find("when").map(YamlNode::text).orElse(null),
        node.find("subtree").map(YamlNode::bool).orElse(false),
        node.find("whole").map(YamlNode::bool).orElse(false),
        node.find("writes").map(YamlNode::bool).orElse(false),
        node.find("parents").map(YamlNode::bool).orElse(false),
        node.find("receives").map(YamlNode::text).orElse(null),
        node.find("lists").map(YamlNode::bool).orElse(false),
        node.find("exclude_with").map(YamlNode::text).orElse(null),
        node.origin());
  }
}
