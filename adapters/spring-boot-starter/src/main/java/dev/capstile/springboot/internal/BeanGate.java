package dev.capstile.springboot.internal;

import dev.capstile.Caller;
import dev.capstile.Harness;
import dev.capstile.Operations;
import dev.capstile.call.Outcome;
import dev.capstile.internal.adapter.FrameworkTools;
import dev.capstile.springai.SpringAiTools;
import dev.capstile.springboot.CapstileGate;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.ToolCallbackProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.util.function.SingletonSupplier;

/** The gate around the tool beans. They are found late, because one may depend on this. */
final class BeanGate implements CapstileGate, SmartInitializingSingleton {
  private final Harness harness;
  private final Users users;
  private final SingletonSupplier<SpringAiTools> tools;

  BeanGate(Harness harness, ToolBeans beans, Users users) {
    this.harness = harness;
    this.users = users;
    this.tools = SingletonSupplier.of(() -> SpringAiTools.gate(harness, beans.find().toArray()));
  }

  /** A malformed annotation or rule stops the start, and not the first request. */
  @Override
  public void afterSingletonsInstantiated() {
    var unused = tools.obtain();
  }

  @Override
  public Caller caller(String agentId) {
    Caller agent = Caller.agent(agentId);
    return users
        .signedIn()
        .map(user -> agent.actingFor(user.name()).inGroups(user.groups()))
        .orElse(agent);
  }

  @Override
  public ToolCallbackProvider tools(Caller caller) {
    Users.RunAs user = users.asSignedIn();
    return () ->
        Stream.of(tools.obtain().usableBy(caller).getToolCallbacks())
            .map(tool -> new CallerCallback(tool, caller, user))
            .toArray(ToolCallback[]::new);
  }

  @Override
  public Operations operations(Operations.Role role) {
    Users.User user =
        users
            .signedIn()
            .orElseThrow(
                () ->
                    new IllegalStateException(
                        "without Spring Security, name the operator with Harness.operations"));
    return harness.operations(user.name(), role, user.groups());
  }

  @Override
  public Optional<Outcome> carryOut(String approvalId) {
    return FrameworkTools.of(harness)
        .door()
        .approved(approvalId)
        .map(approved -> users.asActorOf(approved.identity()))
        .flatMap(actor -> actor.run(() -> tools.obtain().carryOut(approvalId, Map.of())));
  }
}
