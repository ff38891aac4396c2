/**
 * A two-way JSON-RPC peer that knows nothing of the protocol spoken over it. Start at {@code
 * RpcPeer}: it reads a {@code Transport}, hands the other side's requests to a {@code RpcHandler},
 * and gives each of its own an {@code RpcResponse}.
 */
@NullMarked
package dev.capstile.gateway.rpc;

import org.jspecify.annotations.NullMarked;
