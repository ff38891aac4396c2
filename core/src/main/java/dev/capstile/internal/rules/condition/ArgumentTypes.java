package dev.capstile.internal.rules.condition;

import dev.capstile.internal.rules.condition.TypedArgument.JsonType;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.common.types.CelType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the arguments whose type a condition gives away, as {@code args.amount > 100} does. It only
 * serves to describe a tool, so it may miss some.
 */
final class ArgumentTypes {
  private final CelAbstractSyntaxTree tree;
  private final List<TypedArgument> found;

  /** The path of {@code args}, and of each macro's variable that runs over a part of it. */
  private final Map<String, List<String>> variables;

  private ArgumentTypes(
      CelAbstractSyntaxTree tree, List<TypedArgument> found, Map<String, List<String>> variables) {
    this.tree = tree;
    this.found = found;
    this.variables = variables;
  }

  static List<TypedArgument> of(CelAbstractSyntaxTree tree) {
    List<TypedArgument> found = new ArrayList<>();
    new ArgumentTypes(tree, found, Map.of("args", List.of()))
        .visit(tree.getExpr(), JsonType.BOOLEAN);
    return List.copyOf(found);
  }

  /** {@code expected} is the type that the expression's place calls for; null if any may do. */
  private void visit(CelExpr expr, @Nullable JsonType expected) {
    List<String> path = pathOf(expr);
    if (path != null && expected != null) {
      found.add(new TypedArgument(path, expected));
    } else if (expr.getKind() == Kind.CALL) {
      call(expr, expected);
    } else if (expr.getKind() == Kind.LIST) {
      expr.list().elements().forEach(element -> visit(element, null));
    } else if (expr.getKind() == Kind.COMPREHENSION) {
      macro(expr.comprehension());
    }
  }

  private void call(CelExpr expr, @Nullable JsonType expected) {
    List<CelExpr> operands = expr.call().args();
    switch (expr.call().function()) {
      case "_==_", "_!=_", "_<_", "_<=_", "_>_", "_>=_" -> {
        visit(operands.getFirst(), typeOf(operands.getLast()));
        visit(operands.getLast(), typeOf(operands.getFirst()));
      }
      case "@in" -> among(operands.getFirst(), operands.getLast());
      case "_-_", "_*_", "_/_", "_%_", "-_" -> visitAll(operands, JsonType.NUMBER);
      case "_+_" -> visitAll(operands, expected == null ? typeOf(expr) : expected);
      case "!_", "_&&_", "_||_" -> visitAll(operands, JsonType.BOOLEAN);
      case "_?_:_" -> {
        visit(operands.getFirst(), JsonType.BOOLEAN);
        visitAll(operands.subList(1, operands.size()), expected);
      }
      default -> {
        // Neither a number nor a boolean has methods.
        expr.call().target().ifPresent(target -> visit(target, JsonType.STRING));
        visitAll(operands, null);
      }
    }
  }

  private void among(CelExpr value, CelExpr list) {
    if (list.getKind() == Kind.LIST) {
      list.list().elements().forEach(element -> visit(value, typeOf(element)));
    }
    List<String> elements = member(list, TypedArgument.ELEMENT);
    JsonType type = typeOf(value);
    if (elements != null && type != null) {
      found.add(new TypedArgument(elements, type));
    }
  }

  private void visitAll(List<CelExpr> operands, @Nullable JsonType expected) {
    operands.forEach(operand -> visit(operand, expected));
  }

  private void macro(CelExpr.CelComprehension loop) {
    visit(loop.iterRange(), null);
    Map<String, List<String>> inside = new HashMap<>(variables);
    inside.compute(
        loop.iterVar(), (name, outer) -> member(loop.iterRange(), TypedArgument.ELEMENT));
    new ArgumentTypes(tree, found, inside).visit(loop.loopStep(), null);
  }

  /** Null unless the expression is a part of the arguments. */
  private @Nullable List<String> pathOf(CelExpr expr) {
    if (expr.getKind() == Kind.IDENT) {
      return variables.get(expr.ident().name());
    }
    if (expr.getKind() == Kind.SELECT && !expr.select().testOnly()) {
      return member(expr.select().operand(), expr.select().field());
    }
    if (expr.getKind() != Kind.CALL || !expr.call().function().equals("_[_]")) {
      return null;
    }
    CelExpr container = expr.call().args().getFirst();
    CelExpr index = expr.call().args().getLast();
    if (index.getKind() == Kind.CONSTANT
        && index.constant().getKind() == CelConstant.Kind.STRING_VALUE) {
      return member(container, index.constant().stringValue());
    }
    return typeOf(index) == JsonType.NUMBER ? member(container, TypedArgument.ELEMENT) : null;
  }

  private @Nullable List<String> member(CelExpr object, String name) {
    List<String> path = pathOf(object);
    return path == null ? null : Stream.concat(path.stream(), Stream.of(name)).toList();
  }

  /** As CEL has worked it out. */
  private @Nullable JsonType typeOf(CelExpr expr) {
    return switch (tree.getType(expr.id()).map(CelType::kind).orElse(null)) {
      case INT, UINT, DOUBLE -> JsonType.NUMBER;
      case BOOL -> JsonType.BOOLEAN;
      case STRING -> JsonType.STRING;
      case null, default -> null;
    };
  }
}
