package dev.capstile.internal.reload;

import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.rules.Policy;
import java.nio.file.Path;
import java.util.List;

/** A configuration that has passed every check, as far as reloading needs to know it. */
public interface ReloadableConfig {
  ConfigurationFile file();

  Policy policy();

  /** The files that the servers' secrets and authorities were read from. */
  List<Path> secretFiles();
}
