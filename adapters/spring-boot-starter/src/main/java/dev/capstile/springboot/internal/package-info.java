/** The auto-configuration, which is no part of the API. */
@NullMarked
package dev.capstile.springboot.internal;

import org.jspecify.annotations.NullMarked;
