package dev.capstile.service.gate;

import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.tool.GatedTool;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * A tool and the agents who might call it. Only a call's arguments settle whether it passes.
 *
 * @param allow the agents for whom some call might pass with nobody asked
 * @param ask the agents for whom some call might wait for a person
 */
public record ToolAccess(String name, Mapping mapping, List<String> allow, List<String> ask) {

  static ToolAccess of(GatedTool tool, Policy policy, List<String> agentIds, Instant now) {
    Mapping mapping = tool.mapping();
    List<String> allow = new ArrayList<>();
    List<String> ask = new ArrayList<>();
    for (String agent : agentIds) {
      if (mapping.boundByDeniesOf().stream().anyMatch(name -> policy.deniesAny(agent, name, now))) {
        continue;
      }
      if (mapping.couldPass(need -> policy.couldAllow(agent, need, now))) {
        allow.add(agent);
      }
      if (mapping.couldPass(
              need -> policy.couldAllow(agent, need, now) || policy.couldAsk(agent, need, now))
          && mapping.shapes().stream().anyMatch(need -> policy.couldAsk(agent, need, now))) {
        ask.add(agent);
      }
    }
    return new ToolAccess(tool.name(), mapping, List.copyOf(allow), List.copyOf(ask));
  }
}
