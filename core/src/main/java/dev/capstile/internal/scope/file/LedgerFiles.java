package dev.capstile.internal.scope.file;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The files of a SQLite ledger. The log holds its latest entries, and its keys lie beside it. */
public final class LedgerFiles {
  /** What is added to the ledger's name for the file of its hash key. */
  public static final String HASH_KEY = "-hash-key";

  /** What SQLite and the ledger add to the name of the ledger's real file. */
  private static final List<String> SUFFIXES =
      List.of("-wal", "-shm", "-journal", "-lock", "-key", HASH_KEY);

  private LedgerFiles() {}

  /** The ledger at this absolute path and the files beside it, whether or not they exist. */
  public static List<Path> of(Path ledger) {
    Path real = PathResolver.resolve(ledger, ledger.toString()).path();
    return Stream.concat(Stream.of(ledger), SUFFIXES.stream().map(suffix -> Path.of(real + suffix)))
        .toList();
  }
}
