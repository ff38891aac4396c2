/** What every kind of server shares: timeouts, the wait for a late answer, and secrets. */
@NullMarked
package dev.capstile.gateway.upstream.setting;

import org.jspecify.annotations.NullMarked;
