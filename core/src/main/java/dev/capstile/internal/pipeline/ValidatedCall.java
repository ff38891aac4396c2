package dev.capstile.internal.pipeline;

import dev.capstile.internal.mapping.ResolvedNeeds;
import dev.capstile.internal.tool.GatedTool;

/** A call whose contract holds and whose needs are known. */
record ValidatedCall(ReceivedCall received, GatedTool tool, ResolvedNeeds resolved) {}
