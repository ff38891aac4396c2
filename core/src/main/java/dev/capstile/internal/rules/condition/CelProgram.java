package dev.capstile.internal.rules.condition;

import dev.capstile.internal.source.Origin;
import dev.cel.bundle.Cel;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelIssue;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.common.types.MapType;
import dev.cel.common.types.SimpleType;
import dev.cel.extensions.CelExtensions;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelStandardFunctions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A condition in the hands of the CEL library. */
final class CelProgram {
  /** Steps of all macros together: more than any list a model writes, and a few milliseconds. */
  private static final int MAX_ITERATIONS = 10_000;

  /** Instructions of one regular expression; handwritten ones have a few hundred at most. */
  private static final int MAX_REGEX_SIZE = 2_000;

  private static final Cel CEL =
      CelFactory.plannerCelBuilder()
          .setOptions(
              CelOptions.current()
                  .enableHeterogeneousNumericComparisons(true)
                  .comprehensionMaxIterations(MAX_ITERATIONS)
                  .maxRegexProgramSize(MAX_REGEX_SIZE)
                  .build())
          .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
          .addCompilerLibraries(CelExtensions.strings())
          .addRuntimeLibraries(CelExtensions.strings())
          .setStandardFunctions(
              CelStandardFunctions.newBuilder().excludeFunctions(StrictEquality.REPLACED).build())
          .addFunctionBindings(StrictEquality.bindings())
          .addVar("args", MapType.create(SimpleType.STRING, SimpleType.DYN))
          .addVar("call", MapType.create(SimpleType.STRING, SimpleType.DYN))
          .setResultType(SimpleType.BOOL)
          .build();

  /** Far more than the shipped profiles hold, whose tools share a few conditions among many. */
  private static final int MAX_KEPT = 256;

  private static final Map<String, CelProgram> KEPT = new ConcurrentHashMap<>();

  private final CelRuntime.Program program;

  /** What it reads from {@code args}. */
  final List<String> arguments;

  final List<List<String>> argumentPaths;
  final List<TypedArgument> argumentTypes;

  /** What it reads from {@code call}. */
  final List<String> fields;

  private CelProgram(CelAbstractSyntaxTree tree) throws CelEvaluationException {
    this.program = CEL.createProgram(tree);
    this.arguments = SelectedMembers.of("args", tree.getExpr());
    this.argumentPaths = ConditionArguments.of(tree.getExpr());
    this.argumentTypes = ArgumentTypes.of(tree);
    this.fields = SelectedMembers.of("call", tree.getExpr());
  }

  static CelProgram compile(String source, Origin origin) {
    if (KEPT.size() > MAX_KEPT) {
      KEPT.clear();
    }
    return KEPT.computeIfAbsent(source, unknown -> compileAnew(source, origin));
  }

  private static CelProgram compileAnew(String source, Origin origin) {
    String invalid = "the condition '" + source + "' is not valid: ";
    try {
      return new CelProgram(CEL.compile(source).getAst());
    } catch (CelValidationException e) {
      CelIssue first = e.getErrors().getFirst();
      throw origin.error(invalid + first.getMessage());
    } catch (CelEvaluationException e) {
      throw origin.error(invalid + e.getMessage());
    }
  }

  @Nullable Boolean test(Map<String, @Nullable Object> args, Map<String, Object> call) {
    try {
      Object result = program.eval(Map.of("args", CelValues.of(args), "call", call));
      return result instanceof Boolean truth ? truth : null;
    } catch (CelEvaluationException e) {
      // The message may quote an argument, so it goes nowhere.
      return null;
    }
  }
}
