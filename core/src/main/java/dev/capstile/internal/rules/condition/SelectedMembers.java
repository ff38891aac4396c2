package dev.capstile.internal.rules.condition;

import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.common.navigation.CelNavigableExpr;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the members that an expression reads from a variable. */
final class SelectedMembers {
  private SelectedMembers() {}

  /** Each {@code b} in {@code a.b}, {@code has(a.b)}, {@code a['b']} and {@code 'b' in a}. */
  static List<String> of(String variable, CelExpr expression) {
    return CelNavigableExpr.fromExpr(expression)
        .allNodes()
        .filter(node -> node.getKind() == Kind.IDENT && node.expr().ident().name().equals(variable))
        .filter(node -> !isLoopVariable(variable, node))
        .flatMap(node -> node.parent().stream())
        .flatMap(parent -> member(parent.expr()))
        .distinct()
        .toList();
  }

  private static Stream<String> member(CelExpr use) {
    if (use.getKind() == Kind.SELECT) {
      return Stream.of(use.select().field());
    }
    if (use.getKind() != Kind.CALL || !List.of("_[_]", "@in").contains(use.call().function())) {
      return Stream.empty();
    }
    return use.call().args().stream()
        .filter(operand -> operand.getKind() == Kind.CONSTANT)
        .map(CelExpr::constant)
        .filter(constant -> constant.getKind() == CelConstant.Kind.STRING_VALUE)
        .map(CelConstant::stringValue);
  }

  /** As {@code call} is in {@code args.calls.all(call, call.name != 'x')}. */
  private static boolean isLoopVariable(String variable, CelNavigableExpr node) {
    return Stream.iterate(node.parent(), Optional::isPresent, at -> at.orElseThrow().parent())
        .map(at -> at.orElseThrow().expr())
        .anyMatch(
            outer ->
                outer.getKind() == Kind.COMPREHENSION
                    && outer.comprehension().iterVar().equals(variable));
  }
}
