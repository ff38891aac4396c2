package dev.capstile.gateway.upstream;

import dev.capstile.internal.rules.PolicySpec;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.text.Spelling;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * The denies and asks that name one tool of an MCP server, as {@code tool.SERVER.TOOL}. A misspelt
 * one cannot be refused when the file loads, because the server has not listed its tools by then.
 * So it applies to the tool that was plainly meant.
 *
 * @param stem {@code tool.SERVER.}
 * @param tools what follows the stem in each rule
 */
public record RestrictedTools(String stem, List<String> tools) {
  static final RestrictedTools NONE = new RestrictedTools("", List.of());

  static RestrictedTools of(String server, PolicySpec policy) {
    String stem = "tool." + server + ".";
    return new RestrictedTools(
        stem,
        policy
            .rules()
            .filter(rule -> rule.verdict() != Verdict.ALLOW)
            .map(rule -> rule.cap().strip().split("\\h", 2)[0])
            .filter(name -> name.startsWith(stem) && !name.endsWith("*"))
            .map(name -> name.substring(stem.length()))
            .distinct()
            .toList());
  }

  /**
   * The capabilities that name none of the listed tools, and are misspellings of this one.
   *
   * @param offered the tool's name with its server's prefix, as agents see it
   */
  List<String> meantFor(String ownName, String offered, Set<String> listed) {
    return tools.stream()
        .filter(written -> !listed.contains(written))
        .filter(written -> written.equals(offered) || isMisspelt(plain(written), plain(ownName)))
        .map(written -> stem + written)
        .toList();
  }

  /** A changed letter does not count: a read-only server lists get_role, and not set_role. */
  private static boolean isMisspelt(String written, String right) {
    boolean changedLetter =
        written.length() == right.length()
            && !Arrays.equals(written.chars().sorted().toArray(), right.chars().sorted().toArray());
    return written.equals(right) || (!changedLetter && Spelling.isSlip(written, right));
  }

  private static String plain(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[._-]", "");
  }
}
