package dev.capstile.internal.pipeline;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.internal.approvals.ApprovalSettings;
import dev.capstile.internal.approvals.PendingMessage;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.run.ActiveRun;
import dev.capstile.internal.scope.file.OwnFiles;
import dev.capstile.internal.tool.ToolSource;
import dev.capstile.internal.writes.WriteSettings;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A configuration as one call sees it. An edit makes a new one, so no call sees half of each. */
public record ConfigSnapshot(
    Policy policy,
    ToolSource tools,
    OwnFiles ownFiles,
    @Nullable JsonHash argsHash,
    WriteSettings writes,
    ApprovalSettings approvals) {

  /** A policy with no tools, and with the file's settings or, without a file, the defaults. */
  public static ConfigSnapshot of(Policy policy, @Nullable ConfigurationFile file) {
    return new ConfigSnapshot(
        policy,
        ToolSource.of(List.of()),
        OwnFiles.of(List.of()),
        file == null ? null : file.argsHash(),
        file == null ? WriteSettings.DEFAULT : file.writes(),
        file == null ? ApprovalSettings.DEFAULT : file.approvals());
  }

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

  /** The same with these files, which no agent may reach. Links in their paths are followed now. */
  public ConfigSnapshot withOwnFiles(List<Path> paths) {
    return new ConfigSnapshot(policy, tools, OwnFiles.of(paths), argsHash, writes, approvals);
  }

  /** The same with another text for pending calls. */
  public ConfigSnapshot withPendingMessage(PendingMessage message) {
    var other = new ApprovalSettings(approvals.ttl(), approvals.callerWait(), message);
    return new ConfigSnapshot(policy, tools, ownFiles, argsHash, writes, other);
  }

  /** The same with arguments hashed by plain SHA-256. */
  public ConfigSnapshot withUnkeyedHashes() {
    return new ConfigSnapshot(policy, tools, ownFiles, JsonHash.SHA_256, writes, approvals);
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
