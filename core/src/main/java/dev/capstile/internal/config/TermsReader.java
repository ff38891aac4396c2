package dev.capstile.internal.config;

import dev.capstile.internal.approvals.ApprovalTerms;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.writes.WriteTerms;
import java.time.Duration;

/** Reads the sections {@code writes} and {@code approvals}. */
final class TermsReader {
  private TermsReader() {}

  static WriteTerms writes(Node section) {
    section.allowOnly("keep", "max_result", "wait");
    WriteTerms usual = WriteTerms.DEFAULT;
    Duration keep = section.find("keep").map(Node::duration).orElse(usual.keep());
    if (keep.compareTo(usual.keep()) < 0) {
      throw section
          .require("keep")
          .origin()
          .error("callers are promised their keys for 24h, so 'keep' cannot be less");
    }
    long maxResult = section.find("max_result").map(Node::size).orElse(usual.maxResultBytes());
    if (maxResult > Json.MAX_BYTES) {
      throw section.require("max_result").origin().error("'max_result' can be at most 32MiB");
    }
    return new WriteTerms(
        keep, maxResult, section.find("wait").map(Node::duration).orElse(usual.duplicateWait()));
  }

  static ApprovalTerms approvals(Node section) {
    section.allowOnly("ttl", "wait");
    ApprovalTerms usual = ApprovalTerms.DEFAULT;
    Duration ttl = section.find("ttl").map(Node::duration).orElse(usual.ttl());
    if (!ttl.isPositive()) {
      throw section
          .require("ttl")
          .origin()
          .error("'ttl' must be above zero, or nobody could answer in time");
    }
    return new ApprovalTerms(
        ttl, section.find("wait").map(Node::duration).orElse(usual.callerWait()));
  }
}
