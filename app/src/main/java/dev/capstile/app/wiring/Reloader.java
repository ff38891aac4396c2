package dev.capstile.app.wiring;

import dev.capstile.internal.source.InvalidConfiguration;
import dev.capstile.internal.text.NameList;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides when an edited file is applied. Nothing tells a file that is half written from one that
 * is finished, except that the first goes on changing. So every edit must rest for one look, and
 * one that could be a stricter file cut short must rest for longer.
 *
 * <p>Looking is cheap, and unlike the system's notifications it works on every kind of volume.
 */
final class Reloader {
  /** Time between looks: quicker than a person can switch windows. */
  static final Duration INTERVAL = Duration.ofMillis(100);

  /** Two seconds' worth: far longer than a save takes, even over a network. */
  static final int LOOKS_IF_IN_DOUBT = 20;

  private static final System.Logger LOG = System.getLogger(Reloader.class.getName());

  private final Path file;
  private final Consumer<Blueprint> apply;
  private Blueprint applied;
  private FileStamp seen;
  private boolean unread;
  private @Nullable Blueprint waiting;
  private int looksLeft;

  Reloader(Path file, FileStamp seen, Blueprint applied, Consumer<Blueprint> apply) {
    this.file = file;
    this.seen = seen;
    this.applied = applied;
    this.apply = apply;
  }

  /** To be called every {@link #INTERVAL}, from one thread. Never throws. */
  void look() {
    try {
      if (changed()) {
        return;
      }
      if (unread) {
        read();
      }
      Blueprint next = waiting;
      if (next != null && --looksLeft <= 0) {
        waiting = null;
        apply.accept(next);
        applied = next;
        LOG.log(Level.INFO, () -> file + ": the edit is applied");
        List<String> observed = next.policy().spec().observedAgents();
        if (!observed.isEmpty()) {
          LOG.log(Level.WARNING, () -> "OBSERVE MODE is on for " + NameList.of(observed));
        }
      }
    } catch (RuntimeException e) {
      if (!changed()) {
        String cause = e instanceof InvalidConfiguration ? e.getMessage() : file + ": " + e;
        LOG.log(Level.WARNING, () -> cause + " (the edit is ignored; the last good policy stays)");
      }
    }
  }

  private void read() {
    unread = false;
    Blueprint next = Installation.load(file).blueprint();
    if (!changed()) {
      waiting = next;
      looksLeft = next.mayBeCutShort(applied) ? LOOKS_IF_IN_DOUBT : 0;
    }
  }

  private boolean changed() {
    FileStamp now = FileStamp.of(file);
    if (now.equals(seen)) {
      return false;
    }
    seen = now;
    unread = true;
    waiting = null;
    return true;
  }
}
