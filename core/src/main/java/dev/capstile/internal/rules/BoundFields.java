package dev.capstile.internal.rules;

import dev.capstile.call.Field;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is vouched for about a caller, and so all that a rule may know of it.
 *
 * @param folder the real path of an ACP session's folder
 * @param groups the actor's groups; null if they are not known
 */
public record BoundFields(
    Map<Field, String> fields, @Nullable Path folder, @Nullable List<String> groups) {
  /** The name of the groups in conditions. */
  public static final String GROUPS = "groups";

  /** The name of the folder in scopes, needs and conditions. */
  public static final String CWD = "cwd";

  /** For a caller of whom only the agent is known. */
  public static final BoundFields NONE = new BoundFields(Map.of(), null);

  /** For a caller whose groups are not known. */
  public BoundFields(Map<Field, String> fields, @Nullable Path folder) {
    this(fields, folder, null);
  }
}
