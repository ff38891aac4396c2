package dev.capstile.internal.operations;

import dev.capstile.internal.store.OperatorCredential;
import dev.capstile.internal.store.OperatorRole;
import java.util.List;

/**
 * The person who takes an action.
 *
 * @param name what the audit records, and what is compared with a call's actor
 * @param groups what an {@code ask} rule's {@code approvers} are compared with
 */
public record Operator(String name, OperatorRole role, List<String> groups) {
  public Operator {
    groups = groups.stream().distinct().sorted().toList();
  }

  /** An admin who is in no group. */
  public Operator(String name) {
    this(name, OperatorRole.ADMIN, List.of());
  }

  /** Whoever holds this key, link or session. */
  public static Operator of(OperatorCredential credential) {
    return new Operator(credential.operator(), credential.role(), credential.groups());
  }

  /** Whether they have this role, or one that includes it. */
  public boolean has(OperatorRole needed) {
    return role.compareTo(needed) >= 0;
  }
}
