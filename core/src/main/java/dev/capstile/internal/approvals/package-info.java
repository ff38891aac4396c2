/** Requests for a person's approval, and the answers to them. */
@NullMarked
package dev.capstile.internal.approvals;

import org.jspecify.annotations.NullMarked;
