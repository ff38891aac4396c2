package dev.capstile;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Says who can write the result of a framework's {@code @Tool} method, and where its effect goes.
 * If the configuration labels the tool too, that comes first.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Labels {
  /** See {@link Tool#trustedResult}. */
  boolean trustedResult() default false;

  /** See {@link Tool#trustedFields}. */
  String[] trustedFields() default {};

  /** See {@link Tool#privateResult}. */
  boolean privateResult() default false;

  /** The arguments that say where the effect goes. */
  String[] targets() default {};

  /** Whether the effect goes nowhere, as {@code targets: []} says in a mapping. */
  boolean goesNowhere() default false;
}
