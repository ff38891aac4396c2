/**
 * Runs a program in a bubblewrap sandbox that is made from a caller's rules. {@code MountPlanner}
 * works out what the program sees, and {@code Sandbox} sets it up and takes it down.
 */
@NullMarked
package dev.capstile.gateway.sandbox;

import org.jspecify.annotations.NullMarked;
