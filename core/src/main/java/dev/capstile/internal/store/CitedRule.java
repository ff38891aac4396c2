package dev.capstile.internal.store;

import java.util.List;

/**
 * A rule as the audit cites it. Unlike its line, this stays the same when an edit moves the rule.
 *
 * @param text {@code VERDICT CAP}
 * @param terms what else it says, such as {@code when args.amount > 100}
 */
public record CitedRule(String text, List<String> terms) {
  @Override
  public String toString() {
    return text + " " + terms;
  }
}
