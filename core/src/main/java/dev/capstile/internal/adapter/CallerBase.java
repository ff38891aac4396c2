package dev.capstile.internal.adapter;

import dev.capstile.internal.call.Identity;

/** The part of a caller that the framework adapters use. It adds nothing to the public API. */
public abstract class CallerBase {
  final Identity identity;

  protected CallerBase(Identity identity) {
    this.identity = identity;
  }
}
