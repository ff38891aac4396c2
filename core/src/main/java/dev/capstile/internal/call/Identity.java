package dev.capstile.internal.call;

import dev.capstile.call.Field;
import dev.capstile.internal.rules.BoundFields;
import dev.capstile.internal.rules.run.ActiveRun;
import dev.capstile.internal.text.GroupNames;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Who is calling, as a credential or the launch flags establish it. Never taken from a message.
 *
 * @param bound the fields that are vouched for; a call cannot override them, and rules may use them
 * @param credential null if the identity comes from launch flags or a host program
 * @param run the run that the caller is held to, if any
 * @param turn null unless the caller is the agent of an ACP session, or of a hooked one
 * @param groups the actor's groups; null if nobody has vouched for any
 * @param project what {@code call.cwd} stands for when there is no turn; a real path
 */
public record Identity(
    String agentId,
    Map<Field, String> bound,
    @Nullable Credential credential,
    @Nullable ActiveRun run,
    @Nullable TurnState turn,
    @Nullable List<String> groups,
    @Nullable Path project) {

  public Identity {
    bound = Map.copyOf(bound);
  }

  /** A caller with no project other than its turn's folder. */
  public Identity(
      String agentId,
      Map<Field, String> bound,
      @Nullable Credential credential,
      @Nullable ActiveRun run,
      @Nullable TurnState turn,
      @Nullable List<String> groups) {
    this(agentId, bound, credential, run, turn, groups, null);
  }

  /** A caller whose groups are not known. */
  public Identity(
      String agentId,
      Map<Field, String> bound,
      @Nullable Credential credential,
      @Nullable ActiveRun run,
      @Nullable TurnState turn) {
    this(agentId, bound, credential, run, turn, null);
  }

  /** A caller that is in no run. */
  public Identity(String agentId, Map<Field, String> bound, @Nullable Credential credential) {
    this(agentId, bound, credential, null, null);
  }

  /** An agent with no field bound and no credential. */
  public static Identity of(String agentId) {
    return new Identity(agentId, Map.of(), null);
  }

  /** This identity with one more field bound; unchanged if the value is null. */
  public Identity bind(Field field, @Nullable String value) {
    if (value == null) {
      return this;
    }
    if (value.isBlank()) {
      throw new IllegalArgumentException(field.jsonName() + " must not be blank");
    }
    if (run != null && !value.equals(bound.getOrDefault(field, value))) {
      throw new IllegalArgumentException(field.jsonName() + " is fixed for this run");
    }
    var more = new HashMap<>(bound);
    more.put(field, value);
    return new Identity(agentId, more, credential, run, turn, groups, project);
  }

  /**
   * This identity with its actor's groups bound; unchanged if they are null.
   *
   * @throws IllegalArgumentException if a name is not valid, or the caller's run binds other groups
   */
  public Identity inGroups(@Nullable Collection<String> names) {
    if (names == null) {
      return this;
    }
    List<String> checked = GroupNames.check(names);
    if (run != null && groups != null && !groups.equals(checked)) {
      throw new IllegalArgumentException("the groups are fixed for this run");
    }
    return new Identity(agentId, bound, credential, run, turn, checked, project);
  }

  /** This identity, held to a run, whose id it binds. */
  public Identity within(ActiveRun inner) {
    var more = new HashMap<>(bound);
    more.put(Field.RUN_ID, inner.id());
    return new Identity(agentId, more, credential, inner, turn, groups, project);
  }

  /**
   * This identity, with a real path as its {@code call.cwd}. Unlike {@link #in}, it keeps its
   * session.
   */
  public Identity withCwd(Path folder) {
    return new Identity(agentId, bound, credential, run, turn, groups, folder);
  }

  /** This identity at work in a folder, which is {@code call.cwd}; null binds no folder. */
  public Identity in(@Nullable Path folder) {
    return new Identity(
        agentId, bound, credential, run, new TurnState(folder, true, false, null), groups);
  }

  /** Whose memory its messages take. An actor that is only claimed gets no share of its own. */
  public CallerKey caller() {
    return CallerKey.of(this);
  }

  /** What rules may know of this caller. */
  public BoundFields bindings() {
    return new BoundFields(bound, turn == null ? project : turn.folder(), groups);
  }

  /** Who an event says that it is by: the token if there is one, or else the agent. */
  public String signature() {
    return credential == null ? agentId : credential.id();
  }
}
