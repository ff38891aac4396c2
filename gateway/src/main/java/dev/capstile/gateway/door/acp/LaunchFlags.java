package dev.capstile.gateway.door.acp;

import dev.capstile.internal.call.Identity;
import dev.capstile.internal.rules.run.RunSpec;
import org.jspecify.annotations.Nullable;

/**
 * What the launch flags set for every turn.
 *
 * @param task what each turn is held to; null for none
 * @param sharedMcp whether the agent is known to use one MCP connection for several sessions
 */
public record LaunchFlags(
    Identity identity, boolean dryRun, @Nullable RunSpec task, boolean sharedMcp) {}
