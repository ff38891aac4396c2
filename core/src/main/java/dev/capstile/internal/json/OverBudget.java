package dev.capstile.internal.json;

/** A message is over the size limit, or does not fit in the {@link MemoryBudget}. */
public final class OverBudget extends Exception {
  private static final long serialVersionUID = 1L;

  private final String predicate;
  private final boolean temporary;

  private OverBudget(String predicate, boolean temporary) {
    super(predicate, null, false, false);
    this.predicate = predicate;
    this.temporary = temporary;
  }

  /** For a message over {@link Json#MAX_BYTES}. */
  public static OverBudget overLimit() {
    return new OverBudget("is too large: the limit is " + (Json.MAX_BYTES >> 20) + " MiB", false);
  }

  static OverBudget overHeap() {
    return new OverBudget("is too large, or has too many values, for this gateway's heap", false);
  }

  static OverBudget forNow() {
    return new OverBudget("does not fit in memory beside the other large messages in flight", true);
  }

  /** Whether the same message may fit later. */
  public boolean isTemporary() {
    return temporary;
  }

  /** Says what is wrong with {@code subject}, such as "the result". */
  public String about(String subject) {
    return subject + " " + predicate;
  }

  /** The same for something that has had no effect, with the advice to retry if that can help. */
  public String refusing(String subject) {
    return about(subject) + (temporary ? "; try again shortly" : "");
  }
}
