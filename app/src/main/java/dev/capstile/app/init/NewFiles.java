package dev.capstile.app.init;

import static dev.capstile.internal.config.ConfigurationFile.OWN_FOLDER;
import static dev.capstile.internal.config.ConfigurationFile.SECRETS_FOLDER;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.attribute.PosixFilePermissions.asFileAttribute;
import static java.nio.file.attribute.PosixFilePermissions.fromString;

import dev.capstile.internal.source.Origin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Puts a configuration and what it refers to on disk. */
public final class NewFiles {

  static final String SCHEMA = OWN_FOLDER + "/schema.json";

  private NewFiles() {}

  /** The configuration comes last, so that an attempt that fails can be made again. */
  static void write(Path config, String text, Map<String, String> secrets) throws IOException {
    if (Files.exists(config, NOFOLLOW_LINKS)) {
      throw new Origin(config.toString(), 0)
          .error("it exists already, and was left as it is; name another file with -c");
    }
    writeSecrets(config, secrets);
    Files.writeString(config.resolveSibling(SCHEMA), EditorSchema.text() + "\n");
    Files.writeString(config, text, CREATE_NEW);
  }

  /** Puts each secret in its file beside the configuration, or none if a name is taken. */
  static void writeSecrets(Path config, Map<String, String> secrets) throws IOException {
    Path folder = config.resolveSibling(SECRETS_FOLDER);
    for (var secret : secrets.entrySet()) {
      Path file = folder.resolve(secret.getKey());
      if (Files.exists(file) && !Files.readString(file).strip().equals(secret.getValue())) {
        throw new Origin(file.toString(), 0)
            .error("it holds another secret already; remove it, or use -c with another folder");
      }
    }
    makeOwnFolder(config);
    for (var secret : secrets.entrySet()) {
      keep(folder.resolve(secret.getKey()), secret.getValue());
    }
  }

  /** Makes the private folder beside a configuration, and has git ignore it. */
  public static void makeOwnFolder(Path config) throws IOException {
    Files.createDirectories(config.getParent());
    keep(config.resolveSibling(OWN_FOLDER + "/.gitignore"), "*");
  }

  /** Writes a file that only this user can read, unless there is one. */
  private static void keep(Path file, String line) throws IOException {
    if (!Files.exists(file)) {
      Files.createDirectories(file.getParent(), asFileAttribute(fromString("rwx------")));
      Files.writeString(
          Files.createFile(file, asFileAttribute(fromString("rw-------"))), line + "\n");
    }
  }
}
