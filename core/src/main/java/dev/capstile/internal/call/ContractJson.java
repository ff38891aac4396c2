package dev.capstile.internal.call;

import dev.capstile.call.Call;
import java.util.LinkedHashMap;
import java.util.Map;

/** The call contract as a tool gets it in JSON. */
public final class ContractJson {
  private ContractJson() {}

  /** The whole contract but the arguments, in a new map. */
  public static Map<String, Object> fields(Call call) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("toolName", call.toolName());
    call.fields().forEach((field, value) -> json.put(field.jsonName(), value));
    json.put("dryRun", call.dryRun());
    return json;
  }
}
