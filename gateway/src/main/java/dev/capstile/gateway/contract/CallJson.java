package dev.capstile.gateway.contract;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.ContractJson;
import dev.capstile.internal.call.Refusal;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Reads and writes the call contract. Whatever is read is a claim; the gate judges it. */
public final class CallJson {
  private static final String DRY_RUN = "dryRun";
  private static final List<String> NAMES =
      Stream.concat(Stream.of(Field.values()).map(Field::jsonName), Stream.of(DRY_RUN)).toList();

  private CallJson() {}

  /**
   * A call from its parts; a missing or null node counts as empty. Keys of {@code fields} that are
   * not the contract's are ignored, unless they look like a misspelling of one that is.
   *
   * @throws Refusal naming the part that has the wrong type, and quoting no value
   */
  public static Call read(String toolName, JsonNode args, JsonNode fields) throws Refusal {
    expect(args, JsonNode::isObject, "the arguments must be an object");
    expect(fields, JsonNode::isObject, "the call's fields must be an object");
    Call call = Call.of(toolName, args.isObject() ? JsonTrees.toMap(args) : Map.of());
    for (String key : fields.propertyNames()) {
      refuseMisspelling(key);
    }
    for (Field field : Field.values()) {
      JsonNode value = field(fields, field.jsonName(), JsonNode::isString, "a string");
      call = call.with(field, value.stringValue(null));
    }
    JsonNode dryRun = field(fields, DRY_RUN, JsonNode::isBoolean, "true or false");
    return call.withDryRun(dryRun.booleanValue(false));
  }

  /** The whole contract but the arguments. */
  public static ObjectNode fields(Call call) {
    ObjectNode json = JsonTrees.object();
    ContractJson.fields(call).forEach((name, value) -> json.set(name, scalar(value)));
    return json;
  }

  private static JsonNode scalar(Object value) {
    return value instanceof Boolean truth
        ? BooleanNode.valueOf(truth)
        : StringNode.valueOf((String) value);
  }

  /** To ignore "dry_run" would be to run a write that its caller meant only to try. */
  private static void refuseMisspelling(String key) throws Refusal {
    if (NAMES.contains(key)) {
      return;
    }
    String letters = key.replace("_", "").replace("-", "");
    for (String name : NAMES) {
      if (letters.equalsIgnoreCase(name)) {
        throw new Refusal(Reason.INVALID_ARGUMENTS, "a field is misspelt; write " + name);
      }
    }
  }

  private static JsonNode field(
      JsonNode fields, String name, Predicate<JsonNode> type, String typeName) throws Refusal {
    expect(fields.path(name), type, name + " must be " + typeName);
    return fields.path(name);
  }

  private static void expect(JsonNode value, Predicate<JsonNode> type, String rule) throws Refusal {
    if (!JsonTrees.isAbsent(value) && !type.test(value)) {
      throw new Refusal(Reason.INVALID_ARGUMENTS, rule);
    }
  }
}
