package dev.capstile.app.wiring;

import dev.capstile.gateway.upstream.pin.LockFile;
import dev.capstile.gateway.upstream.pin.Pins;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The lock file, as a running gate has last read it. */
final class WatchedLock {
  private static final System.Logger LOG = System.getLogger(WatchedLock.class.getName());

  /**
   * Git removes the file for a moment whenever it checks out another version. In that moment no
   * server must be trusted on first use.
   */
  private static final Duration CHECKOUT_TIME = Duration.ofSeconds(2);

  private final LockFile file;
  private FileStamp seen;
  private @Nullable Instant goneSince;
  private volatile Pins current;

  /** Throws if the file is damaged, as a mistake in the configuration does. */
  WatchedLock(LockFile file) {
    this.file = file;
    this.seen = FileStamp.of(file.path());
    this.current = read();
  }

  Pins current() {
    return current;
  }

  /** Reads the file if it has changed. For one thread; never throws. */
  void look(Instant now) {
    FileStamp stamp = FileStamp.of(file.path());
    if (!stamp.equals(seen)) {
      seen = stamp;
      Pins found = readOrDamaged();
      goneSince = found == Pins.WithoutLock.NONE ? now : null;
      if (goneSince == null) {
        current = found;
      }
    } else if (goneSince != null && now.isAfter(goneSince.plus(CHECKOUT_TIME))) {
      LOG.log(Level.WARNING, () -> file.path() + " is gone; the pins in the ledger apply");
      goneSince = null;
      current = Pins.WithoutLock.NONE;
    }
  }

  private Pins read() {
    return file.read().map(Pins.class::cast).orElse(Pins.WithoutLock.NONE);
  }

  private Pins readOrDamaged() {
    try {
      return read();
    } catch (RuntimeException e) {
      LOG.log(Level.WARNING, () -> e.getMessage() + " (until then, no pinned tool runs)");
      return Pins.WithoutLock.DAMAGED;
    }
  }
}
