package dev.capstile.internal.rules.condition;

import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the members of {@code args} that a condition names, at any depth. It may find too many:
 * {@code args.a == 'b'} also yields {@code a.b}, which matters only if {@code a} is an object.
 */
final class ConditionArguments {
  private static final Set<String> COMPARISONS = Set.of("_==_", "_!=_", "@in");

  /**
   * What an expression may evaluate to. A list is not told from its elements, nor a map from its
   * keys, because a macro's variable runs over either.
   *
   * @param paths parts of the arguments
   * @param texts string literals
   */
  private record Value(Set<List<String>> paths, Set<String> texts) {
    static final Value OTHER = new Value(Set.of(), Set.of());

    Value or(Value other) {
      return new Value(union(paths, other.paths), union(texts, other.texts));
    }

    private static <T> Set<T> union(Set<T> first, Set<T> second) {
      return Stream.concat(first.stream(), second.stream()).collect(Collectors.toSet());
    }
  }

  private final Set<List<String>> found = new LinkedHashSet<>();

  private ConditionArguments() {}

  static List<List<String>> of(CelExpr condition) {
    var paths = new ConditionArguments();
    paths.visit(condition, Map.of("args", new Value(Set.of(List.of()), Set.of())));
    return List.copyOf(paths.found);
  }

  private Value visit(CelExpr expr, Map<String, Value> variables) {
    return switch (expr.getKind()) {
      case CONSTANT ->
          expr.constant().getKind() == CelConstant.Kind.STRING_VALUE
              ? new Value(Set.of(), Set.of(expr.constant().stringValue()))
              : Value.OTHER;
      case IDENT -> variables.getOrDefault(expr.ident().name(), Value.OTHER);
      case SELECT ->
          members(visit(expr.select().operand(), variables), Set.of(expr.select().field()));
      case LIST -> anyOf(expr.list().elements().stream(), variables);
      case MAP ->
          anyOf(
              expr.map().entries().stream().flatMap(it -> Stream.of(it.key(), it.value())),
              variables);
      case CALL -> call(expr.call(), variables);
      case COMPREHENSION -> macro(expr.comprehension(), variables);
      default -> Value.OTHER;
    };
  }

  private Value call(CelExpr.CelCall call, Map<String, Value> variables) {
    boolean isIndex = call.function().equals("_[_]");
    if (!isIndex && !COMPARISONS.contains(call.function())) {
      return anyOf(Stream.concat(call.target().stream(), call.args().stream()), variables);
    }
    Value left = visit(call.args().getFirst(), variables);
    Value right = visit(call.args().getLast(), variables);
    Value named = members(left, right.texts);
    if (isIndex) {
      return right.texts.isEmpty() ? left.or(members(left, Set.of(Condition.ANY_NAME))) : named;
    }
    members(right, left.texts);
    return Value.OTHER;
  }

  private Value macro(CelExpr.CelComprehension loop, Map<String, Value> variables) {
    Map<String, Value> inside = new HashMap<>(variables);
    inside.put(loop.iterVar(), visit(loop.iterRange(), variables));
    return visit(loop.loopStep(), inside);
  }

  private Value anyOf(Stream<CelExpr> exprs, Map<String, Value> variables) {
    return exprs.map(expr -> visit(expr, variables)).reduce(Value.OTHER, Value::or);
  }

  /** Notes that the condition looks for these names in an object. */
  private Value members(Value object, Set<String> names) {
    Set<List<String>> paths = new LinkedHashSet<>();
    for (List<String> path : object.paths) {
      names.forEach(name -> paths.add(Stream.concat(path.stream(), Stream.of(name)).toList()));
    }
    found.addAll(paths);
    return new Value(paths, Set.of());
  }
}
