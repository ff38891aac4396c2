/** The gate in a Spring Boot application. */
@NullMarked
package dev.capstile.springboot;

import org.jspecify.annotations.NullMarked;
