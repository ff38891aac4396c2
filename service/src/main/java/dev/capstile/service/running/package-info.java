/** What keeps a gate running: reloading its configuration, background work, and an orderly end. */
@NullMarked
package dev.capstile.service.running;

import org.jspecify.annotations.NullMarked;
