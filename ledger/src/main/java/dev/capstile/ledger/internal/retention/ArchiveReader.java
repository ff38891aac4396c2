package dev.capstile.ledger.internal.retention;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.ChainHead;
import dev.capstile.internal.store.StoreException;
import dev.capstile.internal.store.Verification.Tampered;
import dev.capstile.ledger.internal.chain.EntryColumn;
import dev.capstile.ledger.internal.chain.EntryHashes;
import dev.capstile.ledger.internal.chain.RecordedHead;
import java.io.IOException;
import java.io.PushbackInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * An archive that is being read, once and in constant memory. Only its values count, so gzip, line
 * ends, a byte order mark, spacing and the order of members change nothing.
 */
final class ArchiveReader implements AutoCloseable {
  /** An entry's detail may hold the largest message, with its escapes. */
  private static final JsonMapper READER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxStringLength(6 * Json.MAX_BYTES).build())
                  .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                  .build())
          .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  /** The JDK's own 512 bytes cost a system call for each entry. */
  static final int GZIP_BUFFER = 64 * 1024;

  private static final byte[] GZIP = {0x1f, (byte) 0x8b};

  private final Path file;
  private final JsonParser lines;
  private final List<ArchivedRange> parts;

  private ArchiveReader(Path file, JsonParser lines) {
    this.file = file;
    this.lines = lines;
    // An array may be a whole export of something else, and is not worth building.
    this.parts =
        lines.nextToken() == JsonToken.START_OBJECT
            ? ArchivedRange.inHeader(lines.readValueAs(Object.class))
            : List.of();
  }

  /**
   * Reads the first line.
   *
   * @throws StoreException if the file cannot be read, or is no archive
   */
  static ArchiveReader open(Path file) {
    String why = "is not as `capstile audit export` writes it, plain or in gzip";
    try {
      var in = new PushbackInputStream(Files.newInputStream(file), GZIP.length);
      ArchiveReader archive = null;
      try {
        byte[] magic = in.readNBytes(GZIP.length);
        in.unread(magic);
        archive =
            new ArchiveReader(
                file,
                READER.createParser(
                    Arrays.equals(magic, GZIP) ? new GZIPInputStream(in, GZIP_BUFFER) : in));
        if (!archive.parts.isEmpty()) {
          return archive;
        }
      } finally {
        if (archive == null || archive.parts.isEmpty()) {
          in.close();
        }
      }
    } catch (IOException e) {
      why = Files.exists(file) ? "cannot be read" : "does not exist";
    } catch (JacksonException e) {
      // Its message may quote the file, and says no more than that this is no archive.
    }
    throw new StoreException("the archive " + file + " " + why, null);
  }

  List<ArchivedRange> parts() {
    return parts;
  }

  /** The heads between which the first line says that the entries run. */
  Stream<RecordedHead> ends() {
    return parts.stream()
        .flatMap(part -> Stream.of(part.after(), part.through()))
        .map(head -> new RecordedHead(head, "the archive " + file));
  }

  /** Reads the entries, and returns the first fault in them, or that {@code visit} finds. */
  Optional<Tampered> walk(Function<ChainHead, Optional<Tampered>> visit) {
    var hashes = new EntryHashes();
    for (ArchivedRange part : parts) {
      ChainHead head = part.after();
      Optional<Tampered> fault = visit.apply(head);
      while (fault.isEmpty() && head.seq() < part.through().seq()) {
        Map<String, @Nullable Object> entry = next();
        if (entry == null) {
          return fault(head, "is missing from %s, which is damaged or cut short");
        }
        if (!(entry.get("seq") instanceof Number seq && seq.longValue() == head.seq() + 1)) {
          return fault(head, "was removed or moved in %s");
        }
        Object hash = entry.remove("hash");
        List<@Nullable Object> columns = new ArrayList<>();
        EntryColumn.NAMES.forEach(name -> columns.add(entry.remove(name)));
        ChainHead next = hashes.extend(head, EntryHashes.spell(columns));
        if (!entry.isEmpty() || !next.hash().equals(hash)) {
          return fault(head, "was changed or moved in %s");
        }
        head = next;
        fault = visit.apply(head);
      }
      if (fault.isPresent()) {
        return fault;
      }
    }
    return isAtEnd()
        ? Optional.empty()
        : Optional.of(
            new Tampered(
                null,
                file
                    + " is damaged or goes on after its last entry; give each archive as a file of its own"));
  }

  @Override
  public void close() {
    lines.close();
  }

  /** The next entry; null if there is none that can be read. */
  private @Nullable Map<String, @Nullable Object> next() {
    try {
      return lines.nextToken() == JsonToken.START_OBJECT
          ? Json.asObject(lines.readValueAs(Object.class))
          : null;
    } catch (JacksonException e) {
      return null;
    }
  }

  private boolean isAtEnd() {
    try {
      return lines.nextToken() == null;
    } catch (JacksonException e) {
      return false;
    }
  }

  private Optional<Tampered> fault(ChainHead before, String finding) {
    return Optional.of(Tampered.at(before.chain(), before.seq() + 1, finding.formatted(file)));
  }
}
