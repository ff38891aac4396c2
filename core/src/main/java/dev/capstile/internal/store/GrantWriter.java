package dev.capstile.internal.store;

import java.util.Optional;

/** The grants during one commit. */
public interface GrantWriter {
  /** The grant with this id. */
  Optional<Grant> byId(String id);

  /** Keeps a new grant. */
  void add(Grant grant);

  /** Ends a grant for good. */
  void revoke(String id, ChangedBy change);
}
