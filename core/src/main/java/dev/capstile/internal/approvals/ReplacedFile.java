package dev.capstile.internal.approvals;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.internal.scope.Resource;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The file that a call would write over, as it was when approval was requested.
 *
 * @param text null if it is large, is not text, or may not be kept
 */
public record ReplacedFile(long bytes, @Nullable String text) {
  /** The argument in which tools that write a whole file take its text. */
  public static final String CONTENT = "content";

  /** With the new text beside it, a request still fits into what is kept. */
  private static final int MAX_BYTES = 256 << 10;

  /** Empty if there is no such file on this machine. */
  public static Optional<ReplacedFile> read(Resource file, boolean mayKeepText) {
    try {
      Path path = Path.of("/", file.segments().toArray(String[]::new));
      if (!Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)) {
        return Optional.empty();
      }
      long bytes = Files.size(path);
      return Optional.of(
          new ReplacedFile(
              bytes, mayKeepText && bytes <= MAX_BYTES ? textOf(path, (int) bytes) : null));
    } catch (IOException | InvalidPathException e) {
      return Optional.empty();
    }
  }

  /**
   * Null if it holds more than its size says, as the gate's own {@code /proc/self/environ} does.
   */
  private static @Nullable String textOf(Path path, int size) {
    try (InputStream in = Files.newInputStream(path, LinkOption.NOFOLLOW_LINKS)) {
      byte[] bytes = in.readNBytes(size + 1);
      return bytes.length > size
          ? null
          : UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (IOException e) {
      return null;
    }
  }
}
