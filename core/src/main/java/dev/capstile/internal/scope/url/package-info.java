/** Web addresses, in the one spelling that rules are held against. */
@NullMarked
package dev.capstile.internal.scope.url;

import org.jspecify.annotations.NullMarked;
