package dev.capstile.call;

import static java.util.Objects.requireNonNull;

import dev.capstile.internal.json.Json;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One call of a tool: its name, its arguments and the contract's fields. Immutable.
 *
 * <p>The agent is not part of a call; it comes from whoever hands the call to the harness. Fields
 * set here are claims: they are recorded and reach the tool, but no rule trusts them.
 */
public final class Call {
  private final String toolName;
  private final Map<String, @Nullable Object> args;
  private final EnumMap<Field, String> fields;
  private final boolean dryRun;

  private Call(
      String toolName,
      Map<String, @Nullable Object> args,
      EnumMap<Field, String> fields,
      boolean dryRun) {
    this.toolName = requireNonNull(toolName, "toolName");
    this.args = args;
    this.fields = fields;
    this.dryRun = dryRun;
  }

  /**
   * A call with a deep copy of {@code args} and no field set.
   *
   * @throws IllegalArgumentException if an argument has no JSON form
   */
  public static Call of(String toolName, Map<String, ? extends @Nullable Object> args) {
    return new Call(toolName, Json.freezeObject(args), new EnumMap<>(Field.class), false);
  }

  /** This call with {@code field} set, or cleared if the value is null or blank. */
  public Call with(Field field, @Nullable String value) {
    if (Objects.equals(value, fields.get(field))) {
      return this;
    }
    var changed = new EnumMap<>(fields);
    if (value == null || value.isBlank()) {
      changed.remove(field);
    } else {
      changed.put(field, value);
    }
    return new Call(toolName, args, changed, dryRun);
  }

  /** This call with an idempotency key. Use the same key for every retry of one write. */
  public Call withKey(String idempotencyKey) {
    return with(Field.IDEMPOTENCY_KEY, idempotencyKey);
  }

  /** This call as a dry run, which says what would happen and changes nothing, or as a real one. */
  public Call withDryRun(boolean dryRun) {
    return new Call(toolName, args, fields, dryRun);
  }

  /** This call's fields around another tool name and other arguments. */
  @SuppressWarnings("ReferenceEquality") // Its own arguments are a deep copy already.
  public Call withTarget(String toolName, Map<String, ? extends @Nullable Object> args) {
    return new Call(
        toolName, args == this.args ? this.args : Json.freezeObject(args), fields, dryRun);
  }

  /** The tool's name. */
  public String toolName() {
    return toolName;
  }

  /**
   * The arguments as unmodifiable JSON values: maps, lists, strings, booleans, nulls and exact
   * numbers ({@code Integer}, {@code Long}, {@code BigInteger} or {@code BigDecimal}).
   */
  public Map<String, @Nullable Object> args() {
    return args;
  }

  /** The value of one field, or null if it is not set. */
  public @Nullable String get(Field field) {
    return fields.get(field);
  }

  /** Every field that is set, in the order of {@link Field}. */
  public Map<Field, String> fields() {
    return Collections.unmodifiableMap(fields);
  }

  /** Whether the call must change nothing. */
  public boolean dryRun() {
    return dryRun;
  }

  /** Leaves out the arguments' values, which may be secret. */
  @Override
  public String toString() {
    return "Call[" + toolName + args.keySet() + ", " + fields + (dryRun ? ", dry run]" : "]");
  }
}
