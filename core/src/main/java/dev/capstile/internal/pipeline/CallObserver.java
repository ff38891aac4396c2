package dev.capstile.internal.pipeline;

/** Is told of each call once it is decided and recorded, so it can change nothing about it. */
public interface CallObserver {
  /** Runs on the caller's thread, and so must not wait for anything. What it throws is dropped. */
  void ended(EndedCall call);
}
