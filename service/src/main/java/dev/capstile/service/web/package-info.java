/** Routes for operators, which one module writes and another serves. */
@NullMarked
package dev.capstile.service.web;

import org.jspecify.annotations.NullMarked;
