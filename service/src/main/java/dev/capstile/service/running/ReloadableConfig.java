package dev.capstile.service.running;

import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.rules.Policy;

/** A configuration that has passed every check, as far as reloading needs to know it. */
public interface ReloadableConfig {
  ConfigurationFile file();

  Policy policy();
}
