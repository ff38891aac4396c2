package dev.capstile.internal.reload;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileStampTest {
  @TempDir Path folder;

  @Test
  void anEditOfTheSameSizeAndSecondShowsOnAVolumeWithoutFinerTimes() throws IOException {
    FileStamp before = afterWriting("limit: 900 per day");

    assertThat(afterWriting("limit: 900 per day")).isEqualTo(before);
    assertThat(afterWriting("limit: 100 per day")).isNotEqualTo(before);
  }

  private FileStamp afterWriting(String text) throws IOException {
    Path file = Files.writeString(folder.resolve("capstile.yaml"), text);
    Files.setLastModifiedTime(file, FileTime.from(Instant.parse("2026-01-01T10:00:00Z")));
    return FileStamp.of(file);
  }
}
