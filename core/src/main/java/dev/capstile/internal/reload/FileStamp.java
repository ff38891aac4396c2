package dev.capstile.internal.reload;

import dev.capstile.internal.config.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.temporal.ChronoField;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Changes when a file is written, replaced or removed, also behind a link that is swapped.
 *
 * @param checksum tells two edits apart on a volume that keeps times in whole seconds; 0 on others
 */
public record FileStamp(
    @Nullable Object identity, @Nullable FileTime modified, long size, long checksum) {
  public static FileStamp of(Path file) {
    try {
      BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
      FileTime modified = found.lastModifiedTime();
      var checksum = new CRC32C();
      boolean wholeSecond = modified.toInstant().get(ChronoField.NANO_OF_SECOND) == 0;
      if (wholeSecond && found.isRegularFile() && found.size() <= TextFiles.MAX_BYTES) {
        checksum.update(Files.readAllBytes(file));
      }
      return new FileStamp(found.fileKey(), modified, found.size(), checksum.getValue());
    } catch (IOException e) {
      return new FileStamp(null, null, -1, 0); // Reading the file will say what is wrong with it.
    }
  }
}
