package dev.capstile.ledger.internal.history;

import dev.capstile.internal.scope.CaseFold;
import dev.capstile.internal.store.Facet;
import dev.capstile.internal.text.Escapes;
import java.sql.SQLException;
import java.util.List;

/** How a call's values are spelt in a {@link SliceColumn}. This is part of the stored form. */
final class FacetLines {
  private FacetLines() {}

  /** Empty if the call has no such value. */
  static String of(Facet facet, CallRow call) throws SQLException {
    List<String> values = call.values(facet);
    if (values.isEmpty()) {
      return "";
    }
    var line = new StringBuilder();
    for (String value : values) {
      line.append('\t').append(spell(facet, value));
    }
    return line.append('\t').toString();
  }

  /** What a line holds if it matches, once the line's names are in one letter case. */
  static String needle(Facet facet, String value) {
    String spelt = CaseFold.of(spell(facet, value));
    return facet.match() == Facet.Match.PART ? spelt : "\t" + spelt + "\t";
  }

  /** The values in a line. */
  static List<String> values(String line) {
    return line.isEmpty()
        ? List.of()
        : List.of(line.substring(1, line.length() - 1).split("\t", -1));
  }

  private static String spell(Facet facet, String value) {
    String visible = isPrintableAscii(value) ? value : Escapes.line(value);
    return switch (facet.match()) {
      case NAME -> visible;
      case PART -> CaseFold.of(visible);
      case ID -> hash(CaseFold.of(visible));
    };
  }

  /**
   * 64 bits of FNV-1a, which is quick. A collision can only add a call to a search, as its caller
   * could by sending the same id.
   */
  private static String hash(String id) {
    long hash = 0xcbf29ce484222325L;
    for (int i = 0; i < id.length(); i++) {
      hash = (hash ^ id.charAt(i)) * 0x100000001b3L;
    }
    return Long.toUnsignedString(hash, 32);
  }

  private static boolean isPrintableAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < ' ' || text.charAt(i) > '~') {
        return false;
      }
    }
    return true;
  }
}
