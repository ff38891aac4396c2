package dev.capstile.springboot;

import dev.capstile.Caller;
import dev.capstile.Harness;
import dev.capstile.Operations;
import dev.capstile.call.Outcome;
import java.util.Optional;
import org.springframework.ai.tool.ToolCallbackProvider;

/**
 * The application's tool beans behind the gate. The starter makes this bean; the interface is not
 * meant to be implemented elsewhere. Safe for concurrent use.
 *
 * <p>The user who is signed in to Spring Security is the actor. Their groups are their authorities,
 * and for {@code ROLE_finance} also {@code finance}. If nobody is signed in, the methods that need
 * the user throw Spring Security's {@code AuthenticationException}.
 */
public interface CapstileGate {
  /** This agent, acting for the user. Without Spring Security it has no actor. */
  Caller caller(String agentId);

  /** The tools for one request to a model, as {@link #caller} of this agent. */
  default ToolCallbackProvider tools(String agentId) {
    return tools(caller(agentId));
  }

  /**
   * The tools that this caller could use, for one request to a model. They run as that caller, on
   * whichever thread.
   */
  ToolCallbackProvider tools(Caller caller);

  /**
   * What the user may do as an operator. The application vouches for the role, so call this only
   * from an endpoint that it restricts.
   *
   * @throws IllegalStateException without Spring Security; use {@link Harness#operations}
   */
  Operations operations(Operations.Role role);

  /**
   * As {@link Harness#carryOut}, for the tool beans too. To Spring Security the tool runs as the
   * call's actor, with the name and authorities that they had, and never as the approver.
   */
  Optional<Outcome> carryOut(String approvalId);
}
