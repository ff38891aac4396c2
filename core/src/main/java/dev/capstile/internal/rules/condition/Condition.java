package dev.capstile.internal.rules.condition;

import dev.capstile.call.Field;
import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.source.Origin;
import dev.capstile.internal.text.Spelling;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A compiled {@code when}. Immutable, and safe to share between threads. */
public final class Condition {
  /** In {@link #argumentPaths}, a step whose name is worked out from the call. */
  public static final String ANY_NAME = "*";

  private static final List<String> CALL_FIELDS =
      Stream.concat(
              Stream.of(Field.values()).map(Field::jsonName),
              Stream.of("toolName", "dryRun", "cwd", "groups"))
          .toList();

  private final String source;
  private final CelProgram program;

  private Condition(String source, CelProgram program) {
    this.source = source;
    this.program = program;
  }

  /**
   * Compiles a condition over {@code args} and {@code call}. The first use loads CEL, which takes
   * about half a second, so no other code here may mention a class of it.
   */
  public static Condition parse(String source, Origin origin) {
    CelProgram program = CelProgram.compile(source, origin);
    for (String field : program.fields) {
      if (!CALL_FIELDS.contains(field)) {
        throw origin.error(
            "a call has no field '%s'; did you mean call.%s? An argument is args.%s, and the fields are %s"
                .formatted(
                    field,
                    Spelling.nearest(field, CALL_FIELDS).orElseThrow(),
                    field,
                    String.join(", ", CALL_FIELDS)));
      }
    }
    return new Condition(source, program);
  }

  /** How the audit names a condition, whose source may be long or hold a variable's value. */
  public static String id(String source) {
    return JsonHash.SHA_256.of(source).substring(0, 16);
  }

  /** The condition as it was written. */
  public String source() {
    return source;
  }

  /** The top-level arguments that it names. */
  public List<String> arguments() {
    return program.arguments;
  }

  /** The way to each member of the arguments that it names, with no step for a list. */
  public List<List<String>> argumentPaths() {
    return program.argumentPaths;
  }

  /** The arguments that must be of some type for it to be evaluated, as far as its text shows. */
  public List<TypedArgument> argumentTypes() {
    return program.argumentTypes;
  }

  /**
   * The condition's truth, or null if it cannot be evaluated: a value is absent or of the wrong
   * type, a number would have to be rounded, or the work is over the bound.
   */
  public @Nullable Boolean test(Map<String, @Nullable Object> args, Map<String, Object> call) {
    return program.test(args, call);
  }
}
