/**
 * The running gate. Every door uses the interface {@link dev.capstile.service.gate.Gate}, which
 * {@link dev.capstile.service.gate.LiveGate} implements over the pipeline.
 */
@NullMarked
package dev.capstile.service.gate;

import org.jspecify.annotations.NullMarked;
