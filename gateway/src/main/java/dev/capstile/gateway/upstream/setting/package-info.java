/** The settings that every kind of server shares: {@code Timeouts} and {@code SecretSettings}. */
@NullMarked
package dev.capstile.gateway.upstream.setting;

import org.jspecify.annotations.NullMarked;
