package dev.capstile.e2e.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A released version's fixture stands for what its users stored, so it never changes. */
class ReleasedFixturesTest {
  @ParameterizedTest
  @CsvSource("0.1.0, e76eb21a09420438808c95f583750b078d1843d448a002c2cec31c728844c1aa")
  void aReleasedFixtureIsAsItsVersionWroteIt(String version, String sha256) throws Exception {
    var digest = MessageDigest.getInstance("SHA-256");
    for (Path file :
        StoredFixture.files(new StoredFixture(version).file("")).stream().sorted().toList()) {
      digest.update(Files.readAllBytes(file));
    }

    assertThat(HexFormat.of().formatHex(digest.digest()))
        .as("the digest of compatibility/stored/%s; undo any edit there", version)
        .isEqualTo(sha256);
  }
}
