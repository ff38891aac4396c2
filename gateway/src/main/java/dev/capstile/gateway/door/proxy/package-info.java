/** The proxy through which a sandboxed program reaches the network. Start at {@code ProxyDoor}. */
@NullMarked
package dev.capstile.gateway.door.proxy;

import org.jspecify.annotations.NullMarked;
