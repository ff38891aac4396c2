/**
 * The operators' HTTP API. It translates requests for {@code OperatorActions}, and decides nothing.
 */
@NullMarked
package dev.capstile.service.admin;

import org.jspecify.annotations.NullMarked;
