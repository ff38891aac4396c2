package dev.capstile.internal.store;

import java.util.Optional;

/** The sign-ins to servers, during one commit. */
public interface SignInRows {
  /** The row, even if it has expired. */
  Optional<SignInRow> byId(String id);

  /** Adds the row or replaces the one with its id, and removes those that have expired. */
  void put(SignInRow row);

  /** Removes the row, if there is one. */
  void remove(String id);
}
