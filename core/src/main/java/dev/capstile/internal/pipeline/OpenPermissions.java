package dev.capstile.internal.pipeline;

import dev.capstile.internal.limits.Charge;
import dev.capstile.internal.rules.Need;
import dev.capstile.internal.scope.Resource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The permissions that an agent has been given and is still acting on. If it then does the
 * permitted thing through the gate, that is one act: the person is not asked again, and no limit is
 * charged again. The rules are still applied. Safe for concurrent use.
 */
public final class OpenPermissions {
  /** A shell line has parts that no need shows, so it must be the same too. */
  private static final String LINE = "line";

  /** One permission, and the call that has used each of its needs. */
  record Given(AuthorizedCall call, List<Charge> charges, Map<Need, String> usedBy) {

    /** Whether its approval is as good as the one that the later call needs. */
    boolean approves(AuthorizedCall later) {
      return call.needsApproval()
          && call.decision().approvers().containsAll(later.decision().approvers())
          && (later.whySessionAsks() == null || call.whySessionAsks() != null);
    }

    boolean paid(LimitCharge charge) {
      return charges.stream()
          .anyMatch(
              made ->
                  made.counter().equals(charge.counter())
                      && made.amount().compareTo(charge.amount()) >= 0);
    }

    private boolean claim(AuthorizedCall later) {
      List<Need> permitted = call.resolved().needs();
      List<Need> others = new ArrayList<>(later.resolved().needs());
      List<Need> same = others.stream().filter(permitted::contains).toList();
      others.removeAll(same);
      boolean covered =
          !same.isEmpty()
              && Objects.equals(call.resolved().args().get(LINE), later.resolved().args().get(LINE))
              && same.stream()
                  .allMatch(need -> usedBy.getOrDefault(need, later.id()).equals(later.id()))
              && others.stream()
                  .allMatch(other -> same.stream().anyMatch(need -> isFolderOf(other, need)));
      if (covered) {
        same.forEach(need -> usedBy.put(need, later.id()));
      }
      return covered;
    }
  }

  private final Map<String, Given> open = new LinkedHashMap<>();

  /** The agent has finished what it was permitted, or its turn is over. */
  public synchronized void close(String callId) {
    open.remove(callId);
  }

  synchronized void add(Admission.Admitted permission) {
    open.put(
        permission.call().id(),
        new Given(permission.call(), permission.charges(), new HashMap<>()));
  }

  /** The permission that covers this call. Each need of a permission covers one call. */
  synchronized Optional<Given> claim(AuthorizedCall call) {
    for (Given given : open.values()) {
      if (given.claim(call)) {
        return Optional.of(given);
      }
    }
    return Optional.empty();
  }

  /** Writing a file also makes the folders that it lacks. */
  private static boolean isFolderOf(Need folder, Need file) {
    List<String> above = path(folder.resource());
    List<String> below = path(file.resource());
    return folder.name().equals(file.name())
        && !above.isEmpty()
        && above.size() < below.size()
        && below.subList(0, above.size()).equals(above);
  }

  private static List<String> path(@Nullable Resource resource) {
    return resource != null && resource.type().equals(Resource.FILE)
        ? resource.segments()
        : List.of();
  }
}
