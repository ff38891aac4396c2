package dev.capstile.internal.reload;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import org.jspecify.annotations.Nullable;

/** Changes when a file is written, replaced or removed, also behind a link that is swapped. */
public record FileStamp(@Nullable Object identity, @Nullable FileTime modified, long size) {

  public static FileStamp of(Path file) {
    try {
      BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
      return new FileStamp(found.fileKey(), found.lastModifiedTime(), found.size());
    } catch (IOException e) {
      return new FileStamp(null, null, -1); // Reading the file will say what is wrong with it.
    }
  }
}
