package dev.capstile;

import dev.capstile.internal.adapter.ProgramTools;
import dev.capstile.internal.approvals.PendingMessage;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.config.FrameworkMappings;
import dev.capstile.internal.pipeline.ConfigSnapshot;
import dev.capstile.internal.rules.AgentSpec;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.PolicySpec;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolSource;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** All that a program gave its {@link HarnessBuilder}, to be joined with each version of a file. */
record ProgramSettings(
    List<AgentSpec> agents,
    List<RuleSpec> deny,
    List<Tool> tools,
    @Nullable String environment,
    @Nullable PendingMessage pendingMessage,
    boolean unkeyedHashes,
    List<Predicate<Exception>> noEffect,
    List<Path> ownFiles) {

  /** The configuration that these make together with a file, if there is one. */
  ConfigSnapshot with(@Nullable ConfigurationFile file) {
    PolicySpec policy = policy(file);
    List<GatedTool> gated =
        tools.stream().map(tool -> tool.gated(policy.base(), this::hadNoEffect)).toList();
    FrameworkMappings mappings = file == null ? FrameworkMappings.none() : file.frameworkMappings();
    ConfigSnapshot config =
        ConfigSnapshot.of(Policy.compile(policy), file)
            .withTools(new ProgramTools(ToolSource.of(gated), mappings))
            .withOwnFiles(file == null ? ownFiles : Lists.concat(ownFiles, file.ownFiles()));
    config = pendingMessage == null ? config : config.withPendingMessage(pendingMessage);
    return unkeyedHashes ? config.withUnkeyedHashes() : config;
  }

  /** A test that fails proves nothing, so the write stays in doubt. */
  boolean hadNoEffect(Exception thrown) {
    try {
      return noEffect.stream().anyMatch(test -> test.test(thrown));
    } catch (RuntimeException e) {
      return false;
    }
  }

  private PolicySpec policy(@Nullable ConfigurationFile file) {
    PolicySpec loaded =
        file == null
            ? new PolicySpec(null, Path.of("").toAbsolutePath(), List.of(), Map.of(), List.of())
            : file.policy();
    return new PolicySpec(
        environment == null ? loaded.environment() : environment,
        loaded.base(),
        Lists.concat(loaded.deny(), deny),
        loaded.roles(),
        Lists.concat(loaded.agents(), agents),
        loaded.tasks());
  }
}
