package dev.capstile.internal.pipeline;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.internal.approvals.ApprovalSettings;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.run.ActiveRun;
import dev.capstile.internal.scope.file.OwnFiles;
import dev.capstile.internal.tool.ToolSource;
import dev.capstile.internal.writes.WriteSettings;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A configuration as one call sees it. An edit makes a new one, so no call sees half of each. */
public record ConfigSnapshot(
    Policy policy,
    ToolSource tools,
    OwnFiles ownFiles,
    @Nullable JsonHash argsHash,
    WriteSettings writes,
    ApprovalSettings approvals) {

  /** How the audit hashes arguments: as configured, or else with the ledger's own key. */
  public JsonHash auditHash(JsonHash ofLedger) {
    return requireNonNullElse(argsHash, ofLedger);
  }

  /** The same with another policy. */
  public ConfigSnapshot withPolicy(Policy other) {
    return new ConfigSnapshot(other, tools, ownFiles, argsHash, writes, approvals);
  }

  /** The same with other tools. */
  public ConfigSnapshot withTools(ToolSource other) {
    return new ConfigSnapshot(policy, other, ownFiles, argsHash, writes, approvals);
  }

  /** Whether this caller could use a tool with some arguments, so that a list may show it. */
  public boolean couldUse(Identity identity, Mapping tool, Instant now) {
    ActiveRun run = identity.run();
    return tool.couldPass(
        need ->
            policy.couldUse(identity.agentId(), need.name(), need.scoped(), now)
                && (run == null || run.couldUse(policy, need, now)));
  }
}
