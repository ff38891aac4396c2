package dev.capstile.internal.mapping;

import dev.capstile.internal.rules.Need;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one call asks of the gate.
 *
 * @param needs never empty; all of them must pass
 * @param args as the tool must get them: each file and URL is spelt as it was checked
 * @param listings the folders whose whole tree of names the tool would show
 * @param mentioned what the words of a shell line name. Most are no secret but some may be, so each
 *     becomes a need, and reaches the audit, only if the caller's rules stop it.
 * @param walkedFolders the folders in which the commands of a shell line read or change files
 */
public record ResolvedNeeds(
    Effect effect,
    List<Need> needs,
    Map<String, @Nullable Object> args,
    List<ListedFolder> listings,
    List<Need> mentioned,
    List<WalkedFolder> walkedFolders) {

  /** The needs of a call that lists no tree. */
  public ResolvedNeeds(Effect effect, List<Need> needs, Map<String, @Nullable Object> args) {
    this(effect, needs, args, List.of(), List.of(), List.of());
  }
}
