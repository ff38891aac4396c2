package dev.capstile;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Field;
import dev.capstile.internal.adapter.CallerBase;
import dev.capstile.internal.call.Identity;
import java.util.Collection;

/**
 * Who is calling, as the host program vouches for it. Immutable, so it can go to any thread.
 *
 * <p>Fields bound here fill in every call, cannot be overridden by one, and may be used by rules.
 * Never build a caller from what a model said.
 */
public final class Caller extends CallerBase {
  private final Identity identity;

  Caller(Identity identity) {
    super(identity);
    this.identity = identity;
  }

  /** The agent of this name, with no field bound. */
  public static Caller agent(String agentId) {
    return new Caller(Identity.of(requireNonNull(agentId, "agentId")));
  }

  /** This caller, acting for a person. */
  public Caller actingFor(String actorId) {
    return bind(Field.ACTOR_ID, actorId);
  }

  /**
   * This caller, whose actor is in exactly these groups. Conditions read them as {@code
   * call.groups}.
   *
   * @throws IllegalArgumentException if a name is blank, or the caller's run binds other groups
   */
  public Caller inGroups(Collection<String> groups) {
    return new Caller(identity.inGroups(requireNonNull(groups, "groups")));
  }

  /** This caller, held to a workspace. */
  public Caller inWorkspace(String workspaceId) {
    return bind(Field.WORKSPACE_ID, workspaceId);
  }

  /**
   * This caller with any field of the contract bound.
   *
   * @throws IllegalArgumentException if the value is blank, or the caller's run binds another
   */
  public Caller bind(Field field, String value) {
    return new Caller(identity.bind(field, requireNonNull(value, field.jsonName())));
  }

  Identity identity() {
    return identity;
  }
}
