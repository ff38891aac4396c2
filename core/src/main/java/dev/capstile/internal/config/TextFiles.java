package dev.capstile.internal.config;

import dev.capstile.internal.source.InvalidConfiguration;
import dev.capstile.internal.source.Origin;
import dev.capstile.internal.text.Utf8;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/**
 * Reads the files that a user writes. A failure is a mistake at {@code origin}, about {@code
 * subject}; it never names the path.
 */
public final class TextFiles {
  /** Room for 100,000 rules of 80 characters. */
  public static final int MAX_BYTES = 8 * 1024 * 1024;

  public static final String MAX_SIZE = (MAX_BYTES >> 20) + " MiB";

  private TextFiles() {}

  /** A file in UTF-8, without the byte order mark that some editors add. */
  public static String read(Path file, Origin origin, String subject) {
    try {
      return Utf8.decode(bytes(file, origin, subject));
    } catch (CharacterCodingException e) {
      throw notText(origin, subject);
    }
  }

  /** The file's bytes, for a parser that decodes them itself. */
  public static byte[] bytes(Path file, Origin origin, String subject) {
    if (Files.isDirectory(file)) {
      throw origin.error(subject + " is a folder");
    }
    return bytes(() -> Files.newInputStream(file), origin, subject);
  }

  interface Opener {
    InputStream open() throws IOException;
  }

  static byte[] bytes(Opener source, Origin origin, String subject) {
    try (InputStream in = source.open()) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw origin.error(subject + " is larger than " + MAX_SIZE);
      }
      return bytes;
    } catch (NoSuchFileException e) {
      throw origin.error(subject + " does not exist");
    } catch (AccessDeniedException e) {
      throw origin.error(subject + " may not be read by this user");
    } catch (IOException e) {
      throw origin.error(subject + " cannot be read");
    }
  }

  static InvalidConfiguration notText(Origin origin, String subject) {
    return origin.error(subject + " is not UTF-8 text; save it as UTF-8");
  }
}
