package dev.capstile;

import static java.util.Objects.requireNonNull;

import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.grants.LiveGrants;
import dev.capstile.internal.pipeline.ConfigSnapshot;
import dev.capstile.internal.reload.ConfigReloader;
import dev.capstile.internal.reload.FileStamp;
import dev.capstile.internal.reload.ReloadableConfig;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.store.Store;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A harness's configuration as it is now: its file, what the program adds, and the grants. */
final class HarnessConfig implements Supplier<ConfigSnapshot> {
  private record Version(ConfigurationFile file, ConfigSnapshot snapshot)
      implements ReloadableConfig {
    @Override
    public Policy policy() {
      return snapshot.policy();
    }

    @Override
    public List<Path> secretFiles() {
      return List.of();
    }
  }

  private final LiveGrants grants;
  private volatile ConfigSnapshot current;
  private @Nullable ConfigReloader<Version> reloader;

  HarnessConfig(ConfigSnapshot first, LiveGrants grants) {
    this.current = first;
    this.grants = grants;
  }

  @Override
  public ConfigSnapshot get() {
    ConfigSnapshot config = current;
    return config.withPolicy(grants.addTo(config.policy()));
  }

  /**
   * Applies edits of the file, until the ledger is closed or the harness is collected.
   *
   * @param seen the stamp that the file had before {@code loaded} was read from it
   */
  void follow(
      Path file,
      FileStamp seen,
      ConfigurationFile loaded,
      Function<@Nullable ConfigurationFile, ConfigSnapshot> compile,
      Store store) {
    reloader =
        new ConfigReloader<>(
            file,
            seen,
            new Version(loaded, current),
            () -> {
              ConfigurationFile edited = ConfigurationFile.load(file, System::getenv);
              return new Version(edited, compile.apply(edited));
            },
            next -> current = next.snapshot());
    var weak = new WeakReference<>(this);
    Thread.ofVirtual().name("capstile-reload").start(() -> poll(weak, store));
  }

  private static void poll(WeakReference<HarnessConfig> config, Store store) {
    try {
      do {
        Thread.sleep(ConfigReloader.INTERVAL);
      } while (!store.isClosed() && look(config.get()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static boolean look(@Nullable HarnessConfig config) {
    if (config != null) {
      requireNonNull(config.reloader).look();
    }
    return config != null;
  }
}
