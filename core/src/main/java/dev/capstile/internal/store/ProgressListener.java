package dev.capstile.internal.store;

/** Is told how far a long read has come. It is called on the thread that asked for the read. */
public interface ProgressListener {
  /** For a read that nobody watches. */
  ProgressListener NONE = (done, total) -> {};

  /** So many of all the entries to read have been read. */
  void at(long done, long total);
}
