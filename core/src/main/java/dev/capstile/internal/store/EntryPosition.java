package dev.capstile.internal.store;

/** An entry's place in the audit. Each chain counts its entries from 1. */
public record EntryPosition(String chain, long seq) {
  @Override
  public String toString() {
    return "entry " + seq + " of chain " + chain;
  }
}
