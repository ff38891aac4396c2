package dev.capstile.internal.store;

/** The end of a chain, whose hash covers every entry up to {@code seq}. */
public record ChainHead(String chain, long seq, String hash) {

  /** Where the chain ends. */
  public EntryPosition position() {
    return new EntryPosition(chain, seq);
  }
}
