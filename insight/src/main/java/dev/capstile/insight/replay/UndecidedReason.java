package dev.capstile.insight.replay;

import java.util.Locale;

/** Why a past call cannot be decided again. */
public enum UndecidedReason {
  ARGUMENTS("a condition needs arguments that were not kept"),
  RESOURCE("a rule looks at more of the resource than was kept"),
  SESSION("what its session had read was not kept"),
  TASK("its task might not have let it through");

  private final String text;

  UndecidedReason(String text) {
    this.text = text;
  }

  /** For a person. */
  public String text() {
    return text;
  }

  /** As JSON spells it. */
  public String code() {
    return name().toLowerCase(Locale.ROOT);
  }
}
