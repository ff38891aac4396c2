package dev.capstile.internal.config;

import dev.capstile.internal.source.InvalidConfiguration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.events.SequenceStartEvent;
import org.snakeyaml.engine.v2.parser.Parser;

/** Builds nodes from the parser's events, with aliases and merge keys resolved within bounds. */
final class YamlComposer {
  /** Characters that aliases may stand for in all: as much again as the largest file. */
  private static final int MAX_ALIASED = TextFiles.MAX_BYTES;

  /** A tool's schema is the deepest thing in a configuration, and stays well under this. */
  private static final int MAX_DEPTH = 64;

  /** What a value counts for besides its text, so that many tiny ones reach the bound too. */
  private static final int WEIGHT_OF_A_VALUE = 8;

  private record Anchored(YamlValue value, long weight) {}

  private final Parser events;
  private final YamlDocument document;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private long weight;
  private long aliased;

  YamlComposer(Parser events, YamlDocument document) {
    this.events = events;
    this.document = document;
  }

  /** The one document of the stream. */
  YamlNode root() {
    YamlNode root = null;
    while (events.hasNext()) {
      // A --- with nothing after it starts no document worth the name.
      if (!(events.next() instanceof NodeEvent event)
          || (event instanceof ScalarEvent scalar && scalar.getValue().isEmpty())) {
        continue;
      }
      if (root != null) {
        throw error(event, "a second YAML document starts here; remove the --- above it");
      }
      root = new YamlNode(document, line(event), "the file", value(event, "the file", 0));
    }
    if (root == null) {
      throw document.at(0).error("the file is empty");
    }
    return root;
  }

  private YamlValue value(Event event, String subject, int depth) {
    if (event instanceof AliasEvent alias) {
      return aliased(alias);
    }
    if (depth > MAX_DEPTH) {
      throw error(event, "values are nested more than " + MAX_DEPTH + " deep");
    }
    long before = weight;
    weight += WEIGHT_OF_A_VALUE;
    YamlValue value;
    if (event instanceof ScalarEvent scalar) {
      refuseTag(scalar.getTag(), event);
      weight += scalar.getValue().length();
      value = new YamlValue.Scalar(scalar.getValue(), scalar.isPlain());
    } else {
      refuseTag(((CollectionStartEvent) event).getTag(), event);
      value = event instanceof SequenceStartEvent ? items(subject, depth) : entries(depth);
    }
    Anchored anchored = new Anchored(value, weight - before);
    ((NodeEvent) event).getAnchor().ifPresent(name -> anchors.put(name.getValue(), anchored));
    return value;
  }

  private YamlValue aliased(AliasEvent alias) {
    Anchored anchored = anchors.get(alias.getAlias().getValue());
    if (anchored == null) {
      throw error(alias, "no anchor above has this name; " + SyntaxErrors.UNQUOTED_STAR);
    }
    weight += anchored.weight();
    aliased += anchored.weight();
    if (aliased > MAX_ALIASED) {
      throw error(
          alias, "aliases expand to more than " + TextFiles.MAX_SIZE + "; share rules by roles");
    }
    return anchored.value();
  }

  private YamlValue items(String subject, int depth) {
    String item = "an item of " + subject;
    List<YamlNode> items = new ArrayList<>();
    for (Event next = events.next(); !(next instanceof CollectionEndEvent); next = events.next()) {
      items.add(new YamlNode(document, line(next), item, value(next, item, depth + 1)));
    }
    return new YamlValue.Items(List.copyOf(items));
  }

  private YamlValue entries(int depth) {
    Map<String, YamlNode> entries = new LinkedHashMap<>();
    for (Event next = events.next(); !(next instanceof CollectionEndEvent); next = events.next()) {
      if (!(value(next, "a key", depth + 1) instanceof YamlValue.Scalar key)) {
        throw error(next, "a key must be text; quote a value that starts with { or [");
      }
      String name = KeyMessages.quote(key.text());
      YamlNode node =
          new YamlNode(document, line(next), name, value(events.next(), name, depth + 1));
      YamlNode first = entries.putIfAbsent(key.text(), node);
      if (first != null) {
        throw error(next, "duplicate key " + name + ", first on line " + first.origin().line());
      }
    }
    YamlNode merged = entries.remove("<<");
    if (merged != null) {
      for (YamlNode source : merged.isMap() ? List.of(merged) : merged.list()) {
        source.entries().forEach(entries::putIfAbsent);
      }
    }
    return new YamlValue.Entries(Collections.unmodifiableMap(entries));
  }

  // YAML would drop the first word of `when: !has(args.a) || b` as a tag, and change its meaning.
  private void refuseTag(Optional<String> tag, Event event) {
    if (tag.isPresent()) {
      throw error(event, SyntaxErrors.UNQUOTED_BANG);
    }
  }

  private InvalidConfiguration error(Event event, String cause) {
    return document.at(line(event)).error(cause);
  }

  private static int line(Event event) {
    return event.getStartMark().map(mark -> mark.getLine() + 1).orElse(0);
  }
}
