package dev.capstile.app.wiring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.gateway.upstream.pin.LockFile;
import dev.capstile.gateway.upstream.pin.LockFileState;
import dev.capstile.gateway.upstream.pin.PinnedDefinitions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class LockFileWatcherTest {
  @Test
  void lockOutlastsACheckoutButNotItsDeletion(@TempDir Path folder) throws IOException {
    LockFile file = LockFile.in(folder);
    var watched = new LockFileWatcher(file);
    assertThat(watched.current()).isEqualTo(LockFileState.WithoutLock.NONE);

    file.replace(PinnedDefinitions.EMPTY, PinnedDefinitions.EMPTY, () -> {});
    watched.look(Instant.EPOCH);
    assertThat(watched.current()).isInstanceOf(PinnedDefinitions.class);

    Files.delete(file.path());
    watched.look(Instant.EPOCH);
    watched.look(Instant.EPOCH.plusSeconds(1));
    assertThat(watched.current()).isInstanceOf(PinnedDefinitions.class);

    watched.look(Instant.EPOCH.plusSeconds(3));
    assertThat(watched.current()).isEqualTo(LockFileState.WithoutLock.NONE);
  }
}
