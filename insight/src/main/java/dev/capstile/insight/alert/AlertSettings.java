package dev.capstile.insight.alert;

import dev.capstile.internal.config.YamlNode;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * The {@code alerts} section.
 *
 * @param burstBlocks so many blocks of one agent within {@code burstWithin} are a burst
 * @param groupFor after an alert, more of its type and agent are gathered for this long
 */
public record AlertSettings(
    List<Webhook> webhooks, int burstBlocks, Duration burstWithin, Duration groupFor) {
  /** No webhook. A model that is told no tries a few other ways; ten in a minute is a loop. */
  public static final AlertSettings OFF =
      new AlertSettings(List.of(), 10, Duration.ofMinutes(1), Duration.ofMinutes(1));

  /** The time of each block of a burst is remembered. */
  private static final int MAX_BURST = 1000;

  /** Reads the section. No message quotes a value. */
  public static AlertSettings read(YamlNode section) {
    section.allowOnly("webhooks", "burst", "group_for");
    Optional<YamlNode> burst =
        section.find("burst").map(node -> node.allowOnly("blocks", "within"));
    return new AlertSettings(
        section.entries("webhooks").entrySet().stream()
            .map(each -> Webhook.read(each.getKey(), each.getValue()))
            .toList(),
        burst
            .flatMap(node -> node.find("blocks"))
            .map(AlertSettings::blocks)
            .orElse(OFF.burstBlocks),
        burst.flatMap(node -> node.find("within")).map(YamlNode::duration).orElse(OFF.burstWithin),
        section.find("group_for").map(YamlNode::duration).orElse(OFF.groupFor));
  }

  private static int blocks(YamlNode node) {
    int blocks = node.integer();
    if (blocks < 1 || blocks > MAX_BURST) {
      throw node.origin().error("'blocks' must be from 1 to " + MAX_BURST);
    }
    return blocks;
  }
}
