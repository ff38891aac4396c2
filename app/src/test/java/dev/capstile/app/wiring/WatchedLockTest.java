package dev.capstile.app.wiring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.gateway.upstream.pin.Lock;
import dev.capstile.gateway.upstream.pin.LockFile;
import dev.capstile.gateway.upstream.pin.Pins;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class WatchedLockTest {
  @Test
  void lockOutlastsACheckoutButNotItsDeletion(@TempDir Path folder) throws IOException {
    LockFile file = LockFile.in(folder);
    var watched = new WatchedLock(file);
    assertThat(watched.current()).isEqualTo(Pins.WithoutLock.NONE);

    file.replace(Lock.EMPTY, Lock.EMPTY, () -> {});
    watched.look(Instant.EPOCH);
    assertThat(watched.current()).isInstanceOf(Lock.class);

    Files.delete(file.path());
    watched.look(Instant.EPOCH);
    watched.look(Instant.EPOCH.plusSeconds(1));
    assertThat(watched.current()).isInstanceOf(Lock.class);

    watched.look(Instant.EPOCH.plusSeconds(3));
    assertThat(watched.current()).isEqualTo(Pins.WithoutLock.NONE);
  }
}
