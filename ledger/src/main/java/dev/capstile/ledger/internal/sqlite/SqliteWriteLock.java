package dev.capstile.ledger.internal.sqlite;

import dev.capstile.ledger.internal.files.PrivateFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Lets the writers of one file take turns. SQLite's own lock keeps them apart, but its waiters
 * poll, and a busy process can starve them for seconds. Here they sleep until the system wakes
 * them.
 */
final class SqliteWriteLock {

  /** The right to write, until closed. */
  final class Held implements AutoCloseable {
    /** Closing any other channel to the lock file would give up this one's lock. */
    private final FileChannel locked;

    private Held(FileChannel locked) {
      this.locked = locked;
    }

    /**
     * Leaves a mark for {@link LogEraser}: the lock file, which is otherwise empty, gets a byte.
     */
    void mark() throws IOException {
      locked.write(ByteBuffer.allocate(1), 0);
    }

    void clearMark() throws IOException {
      locked.truncate(0);
    }

    @Override
    public void close() throws IOException {
      try {
        locked.close();
      } finally {
        local.release();
      }
    }
  }

  /** A file lock belongs to a whole process, so ledgers within one queue here first. */
  private static final Map<Path, Semaphore> IN_THIS_PROCESS = new ConcurrentHashMap<>();

  private static final long NEXT_IN_LINE_BYTE = 0;
  private static final long WRITER_BYTE = 1;

  private final Path lockFile;
  private final Duration timeout;
  private final Semaphore local;

  SqliteWriteLock(Path lockFile, Duration timeout) {
    this.lockFile = lockFile;
    this.timeout = timeout;
    this.local = IN_THIS_PROCESS.computeIfAbsent(lockFile, path -> new Semaphore(1, true));
  }

  /** Whether some turn, of any process, has left a mark. */
  boolean isMarked() {
    return lockFile.toFile().length() > 0;
  }

  Held take() throws IOException, SQLTimeoutException {
    long deadline = System.nanoTime() + timeout.toNanos();
    try {
      if (!local.tryAcquire(timeout.toNanos(), TimeUnit.NANOSECONDS)) {
        throw timedOut(null);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("interrupted while waiting for a turn", e);
    }
    try {
      return new Held(lock(deadline));
    } catch (IOException | SQLTimeoutException | RuntimeException | Error e) {
      local.release();
      throw e;
    }
  }

  private FileChannel lock(long deadline) throws IOException, SQLTimeoutException {
    FileChannel channel =
        FileChannel.open(
            lockFile,
            Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE),
            PrivateFiles.ownerOnly(lockFile));
    // Whoever has just had a turn must get in line again, behind the process that is waiting.
    try (FileLock nextInLine = lockByte(channel, NEXT_IN_LINE_BYTE, deadline)) {
      lockByte(channel, WRITER_BYTE, deadline);
      return channel;
    } catch (ClosedChannelException e) {
      throw timedOut(e);
    } catch (IOException | RuntimeException | Error e) {
      channel.close();
      throw e;
    }
  }

  private static FileLock lockByte(FileChannel channel, long position, long deadline)
      throws IOException {
    FileLock free = channel.tryLock(position, 1, false);
    if (free != null) {
      return free;
    }
    // A wait for a file lock has no time limit, but ends when its channel is closed.
    var waiting = new CompletableFuture<Boolean>();
    CompletableFuture<Void> alarm =
        waiting
            .completeOnTimeout(true, deadline - System.nanoTime(), TimeUnit.NANOSECONDS)
            .thenAccept(late -> closeIf(late, channel));
    try {
      return channel.lock(position, 1, false);
    } finally {
      waiting.complete(false);
      alarm.join();
    }
  }

  private static void closeIf(boolean late, FileChannel channel) {
    try {
      if (late) {
        channel.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private SQLTimeoutException timedOut(@Nullable Exception cause) {
    return new SQLTimeoutException(
        "another writer has held %s for %d s; it may be stopped or stuck"
            .formatted(lockFile.getFileName(), timeout.toSeconds()),
        cause);
  }
}
