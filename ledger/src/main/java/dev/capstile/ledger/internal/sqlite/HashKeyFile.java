package dev.capstile.ledger.internal.sqlite;

import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.scope.file.LedgerFiles;
import dev.capstile.ledger.internal.files.AtomicFile;
import dev.capstile.ledger.internal.files.GitIgnore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The key with which a SQLite ledger hashes arguments. It lies beside the database and not in it,
 * so that nobody can guess arguments from a copy of the database alone.
 */
final class HashKeyFile {
  private HashKeyFile() {}

  static Path of(SqliteFile ledger) {
    return ledger.beside(LedgerFiles.HASH_KEY);
  }

  /** Makes the key unless it exists. Other processes must be kept out meanwhile. */
  static void createIfMissing(SqliteFile ledger) throws IOException {
    Path file = of(ledger);
    if (Files.notExists(file)) {
      GitIgnore.cover(ledger.beside(""));
      try (AtomicFile temp = AtomicFile.of(file, "a hash key")) {
        Files.writeString(temp.path(), JsonHash.newKey() + "\n");
        temp.publish();
      }
    }
  }

  static String read(SqliteFile ledger) {
    try {
      String key = Files.readString(of(ledger)).strip();
      if (key.isEmpty()) {
        throw new IOException(of(ledger) + " is empty; restore it, or delete it to get a new key");
      }
      return key;
    } catch (IOException e) {
      throw ledger.failure("read the hash key of", e);
    }
  }
}
