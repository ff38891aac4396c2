/**
 * The servers behind the gate, of every kind. Start at {@code Upstreams}: it makes an {@code
 * ServerTools} of each {@code ServerSpec}, and the gate finds their tools in a {@code ToolCatalog}.
 */
@NullMarked
package dev.capstile.gateway.upstream;

import org.jspecify.annotations.NullMarked;
