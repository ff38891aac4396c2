/** Declares the operations of an OpenAPI document as REST tools. */
@NullMarked
package dev.capstile.app.init.openapi;

import org.jspecify.annotations.NullMarked;
