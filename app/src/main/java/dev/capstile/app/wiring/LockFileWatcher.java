package dev.capstile.app.wiring;

import dev.capstile.gateway.upstream.pin.LockFile;
import dev.capstile.gateway.upstream.pin.LockFileState;
import dev.capstile.internal.reload.FileStamp;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The lock file, as a running gate has last read it. */
final class LockFileWatcher {
  private static final System.Logger LOG = System.getLogger(LockFileWatcher.class.getName());

  /**
   * Git removes the file for a moment whenever it checks out another version. In that moment no
   * server must be trusted on first use.
   */
  private static final Duration CHECKOUT_TIME = Duration.ofSeconds(2);

  private final LockFile file;
  private FileStamp seen;
  private @Nullable Instant goneSince;
  private volatile LockFileState current;

  /** Throws if the file is damaged, as a mistake in the configuration does. */
  LockFileWatcher(LockFile file) {
    this.file = file;
    this.seen = FileStamp.of(file.path());
    this.current = read();
  }

  LockFileState current() {
    return current;
  }

  /** Reads the file if it has changed. For one thread; never throws. */
  void look(Instant now) {
    FileStamp stamp = FileStamp.of(file.path());
    if (!stamp.equals(seen)) {
      seen = stamp;
      LockFileState found = readOrDamaged();
      goneSince = found == LockFileState.WithoutLock.NONE && found != current ? now : null;
      if (goneSince == null) {
        current = found;
      }
    } else if (goneSince != null && now.isAfter(goneSince.plus(CHECKOUT_TIME))) {
      LOG.log(Level.WARNING, () -> file.path() + " is gone; the pins in the ledger apply");
      goneSince = null;
      current = LockFileState.WithoutLock.NONE;
    }
  }

  private LockFileState read() {
    return file.read().map(LockFileState.class::cast).orElse(LockFileState.WithoutLock.NONE);
  }

  private LockFileState readOrDamaged() {
    try {
      return read();
    } catch (RuntimeException e) {
      LOG.log(Level.WARNING, () -> e.getMessage() + " (until then, no pinned tool runs)");
      return LockFileState.WithoutLock.DAMAGED;
    }
  }
}
