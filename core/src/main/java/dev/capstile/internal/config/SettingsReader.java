package dev.capstile.internal.config;

import static java.util.Objects.requireNonNull;

import dev.capstile.internal.approvals.ApprovalSettings;
import dev.capstile.internal.approvals.PendingMessage;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.writes.WriteSettings;
import java.time.Duration;

/** Reads the sections {@code writes} and {@code approvals}. */
final class SettingsReader {
  private SettingsReader() {}

  static WriteSettings writes(YamlNode section) {
    section.allowOnly("keep", "max_result", "wait");
    WriteSettings usual = WriteSettings.DEFAULT;
    Duration keep = section.find("keep").map(YamlNode::duration).orElse(usual.keep());
    if (keep.compareTo(usual.keep()) < 0) {
      throw section
          .require("keep")
          .origin()
          .error("callers are promised their keys for 24h, so 'keep' cannot be less");
    }
    long maxResult = section.find("max_result").map(YamlNode::size).orElse(usual.maxResultBytes());
    if (maxResult > Json.MAX_BYTES) {
      throw section.require("max_result").origin().error("'max_result' can be at most 32MiB");
    }
    return new WriteSettings(
        keep,
        maxResult,
        section.find("wait").map(YamlNode::duration).orElse(usual.duplicateWait()));
  }

  static ApprovalSettings approvals(YamlNode section) {
    section.allowOnly("ttl", "wait", "message");
    ApprovalSettings usual = ApprovalSettings.DEFAULT;
    Duration ttl = section.find("ttl").map(YamlNode::duration).orElse(usual.ttl());
    if (!ttl.isPositive()) {
      throw section
          .require("ttl")
          .origin()
          .error("'ttl' must be above zero, or nobody could answer in time");
    }
    return new ApprovalSettings(
        ttl,
        section.find("wait").map(YamlNode::duration).orElse(usual.callerWait()),
        section.find("message").map(SettingsReader::message).orElse(null));
  }

  private static PendingMessage message(YamlNode node) {
    String text = node.text();
    try {
      return new PendingMessage(text);
    } catch (IllegalArgumentException e) {
      throw node.origin().error(requireNonNull(e.getMessage()));
    }
  }
}
