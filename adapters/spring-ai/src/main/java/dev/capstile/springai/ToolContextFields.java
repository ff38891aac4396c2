package dev.capstile.springai;

import dev.capstile.call.Call;
import dev.capstile.internal.call.ContractJson;
import java.util.AbstractMap;
import java.util.Map;
import java.util.Set;

/**
 * A call's contract in a tool context. Spring's MCP client sends that context as {@code _meta}, so
 * this is a map, with the name and the members that an MCP server gets from the gateway.
 */
final class ToolContextFields extends AbstractMap<String, Object> {
  static final String KEY = "dev.capstile/call";

  final Call call;

  ToolContextFields(Call call) {
    this.call = call;
  }

  @Override
  public Set<Map.Entry<String, Object>> entrySet() {
    return ContractJson.fields(call).entrySet();
  }
}
