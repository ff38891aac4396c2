package dev.capstile.internal.scope.file;

import dev.capstile.internal.text.WordSets;
import java.util.Set;

/** Folders that tools fill. They are often huge, and a search seldom means them. */
public final class DependencyFolders {
  public static final Set<String> NAMES =
      WordSets.of("node_modules site-packages .venv venv .tox .git");

  /**
   * Those that hold installed packages, which ship certificates, sample keys and editors' settings.
   * The patterns of shipped roles are not looked for in them.
   */
  public static final Set<String> OF_PACKAGES = Set.of("node_modules", "site-packages");

  private DependencyFolders() {}
}
