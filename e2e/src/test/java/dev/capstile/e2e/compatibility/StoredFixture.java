package dev.capstile.e2e.compatibility;

import static java.util.Objects.requireNonNull;

import dev.capstile.e2e.support.Checkout;
import dev.capstile.ledger.internal.sql.Migrations;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files that one version wrote, in {@code compatibility/stored/VERSION}. */
record StoredFixture(String version) {
  static final String COMMAND = "./mvnw -Pquick verify -Dtest=WriteFixture";
  private static final Path ALL = Checkout.file("compatibility/stored");

  /** That of the version in the making, which alone may be written again. */
  static StoredFixture current() throws IOException {
    return Pattern.compile("(?m)^  <version>(.*)-SNAPSHOT</version>")
        .matcher(Files.readString(Checkout.file("pom.xml")))
        .results()
        .map(found -> new StoredFixture(found.group(1)))
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("write it while the version is a SNAPSHOT"));
  }

  static List<StoredFixture> all() throws IOException {
    try (Stream<Path> folders = Files.list(ALL).filter(Files::isDirectory)) {
      return folders
          .sorted()
          .map(folder -> new StoredFixture(folder.getFileName().toString()))
          .toList();
    }
  }

  Path file(String name) {
    return ALL.resolve(version).resolve(name);
  }

  /** This build's scripts, as {@code sha256sum} would list them. */
  static List<String> migrations() throws IOException, NoSuchAlgorithmException {
    List<String> lines = new ArrayList<>();
    for (int number = 1; number <= Migrations.LATEST; number++) {
      String name = "migration-" + number + ".sql";
      try (InputStream in = requireNonNull(Migrations.class.getResourceAsStream(name))) {
        byte[] hash = MessageDigest.getInstance("SHA-256").digest(in.readAllBytes());
        lines.add(HexFormat.of().formatHex(hash) + "  " + name);
      }
    }
    return lines;
  }

  /** Every file at or below a folder. */
  static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile).toList();
    }
  }

  static void copy(Path from, Path to) throws IOException {
    for (Path file : files(from)) {
      Path copy = to.resolve(from.relativize(file));
      Files.createDirectories(copy.getParent());
      Files.copy(file, copy);
    }
  }
}
