package dev.capstile.internal.adapter;

/** The part of a harness that the framework adapters use. It adds nothing to the public API. */
public abstract class HarnessBase {
  final FrameworkTools frameworkTools;

  protected HarnessBase(FrameworkTools frameworkTools) {
    this.frameworkTools = frameworkTools;
  }
}
