package dev.capstile.gateway.sandbox;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Notices when git fails to change a repository's read-only settings, which git reports only as a
 * busy device. Git writes {@code config.lock}, and renames it to {@code config} if it can.
 */
final class RefusedSettings {
  /** For each repository, the locks that were made and did not become its settings. */
  private final Map<WatchKey, Integer> unusedLocks = new HashMap<>();

  private @Nullable WatchService service;

  synchronized void watch(MountPlan plan) {
    try {
      for (Path file : plan.guarded().keySet()) {
        if (GitFolder.isSettings(file) && plan.accessTo(file) == Access.READ) {
          if (service == null) {
            service = FileSystems.getDefault().newWatchService();
          }
          unusedLocks.put(requireNonNull(file.getParent()).register(service, ENTRY_CREATE), 0);
        }
      }
    } catch (IOException _) {
      // The user's watches are used up. Only the explanation is lost.
    }
  }

  /** Call it often, since only some hundred events are kept. */
  synchronized void takeEvents() {
    unusedLocks.replaceAll(
        (key, count) -> count + key.pollEvents().stream().mapToInt(RefusedSettings::locks).sum());
  }

  /** Ends the watch, and returns what the user should know. */
  synchronized List<String> finish() {
    // Cancelling waits for the thread that reads the kernel's events.
    unusedLocks.keySet().forEach(WatchKey::cancel);
    takeEvents();
    try {
      if (service != null) {
        service.close();
      }
    } catch (IOException _) {
      // Nothing more is read from it.
    }
    return unusedLocks.entrySet().stream()
        .filter(locks -> locks.getValue() > 0)
        .map(Map.Entry::getKey)
        .map(
            key ->
                "git could not change %s/config, which is read-only in the sandbox because it can name programs to run; set remotes, upstream branches and submodules outside"
                    .formatted(key.watchable()))
        .sorted()
        .toList();
  }

  private static int locks(WatchEvent<?> made) {
    return switch (String.valueOf(made.context())) {
      case "config.lock" -> made.count();
      case "config" -> -made.count();
      default -> 0;
    };
  }
}
