package dev.capstile.app.cli.token;

import dev.capstile.internal.store.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Puts each token under the one that started it, and otherwise keeps their order. */
final class TokenTree {
  record IndentedToken(Token token, int depth) {}

  private final Map<String, List<Token>> children = new HashMap<>();
  private final List<IndentedToken> rows = new ArrayList<>();

  private TokenTree() {}

  /** A token whose parent is not among these stands at the top. */
  static List<IndentedToken> of(List<Token> tokens) {
    var tree = new TokenTree();
    tokens.forEach(token -> tree.children.put(token.id(), new ArrayList<>()));
    List<Token> tops = new ArrayList<>();
    for (Token token : tokens) {
      Token.Descent descent = token.descent();
      (descent == null ? tops : tree.children.getOrDefault(descent.parentId(), tops)).add(token);
    }
    tree.add(tops, 0);
    return tree.rows;
  }

  private void add(List<Token> siblings, int depth) {
    for (Token token : siblings) {
      rows.add(new IndentedToken(token, depth));
      add(children.getOrDefault(token.id(), List.of()), depth + 1);
    }
  }
}
