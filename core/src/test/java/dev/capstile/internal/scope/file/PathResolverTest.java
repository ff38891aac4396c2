package dev.capstile.internal.scope.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.capstile.internal.scope.Resource;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PathResolverTest {
  private static final String COMPOSED = "caf\u00e9";
  private static final String DECOMPOSED = "cafe\u0301";

  private Path root;

  @BeforeEach
  void makeTree(@TempDir Path folder) throws IOException {
    root = folder.toRealPath();
    Files.createDirectories(root.resolve("a/b"));
    Files.writeString(root.resolve("a/file"), "");
    link("deep", "a/b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a/file", "./a//file/", "a/missing/../file", "deep/../a/file"})
  void spellingsOfOneFileAgree(String spelling) {
    assertThat(path(spelling)).isEqualTo(root.resolve("a/file"));
    assertThat(path(root + "/" + spelling)).isEqualTo(root.resolve("a/file"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "%2e%2e", " a", "$HOME", "~other", "a\\b", "*", "a/file/below"})
  void otherTextIsTakenAsItIs(String text) {
    assertThat(path(text)).isEqualTo(root.resolve(text));
  }

  @Test
  void tildeIsTheHomeFolder() {
    assertThat(path("~/new")).isEqualTo(path(System.getenv("HOME") + "/new"));
  }

  @Test
  void newFileLandsWhereItsLinksLead() throws IOException {
    link("dangling", "deep/../new/file");
    assertThat(path("deep/x/y")).isEqualTo(root.resolve("a/b/x/y"));
    assertThat(path("dangling")).isEqualTo(root.resolve("a/new/file"));
  }

  @Test
  void whatNamesNoFileIsRefusedWithoutBeingQuoted() throws IOException {
    link("secret", "secret");
    for (String text :
        List.of("secret", "secret\0", "secret\ud800", "secret".repeat(50), "secret/".repeat(600))) {
      assertThatThrownBy(() -> path(text))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageNotContaining("secret");
    }
  }

  @Test
  void existingNameIsFoundInAnyUnicodeForm() throws IOException {
    Files.writeString(root.resolve(DECOMPOSED), "");
    link("\u212Aey", "a/file"); // The Kelvin sign, whose composed form is a plain K.

    ResolvedPath place = PathResolver.resolve(root, COMPOSED);
    assertThat(place.path()).isRegularFile();
    assertThat(place.resource().segments()).endsWith(COMPOSED);
    assertThat(path("Key")).isEqualTo(root.resolve("a/file"));
  }

  @Test
  void nameThatCouldMeanTwoFilesIsRefused() throws IOException {
    try (FileSystem disk = Jimfs.newFileSystem(Configuration.unix())) {
      Files.createFile(disk.getPath("/\u212B"));
      Files.createFile(disk.getPath("/A\u030A"));
      assertThatThrownBy(() -> PathResolver.resolve(disk.getPath("/"), "\u00C5"))
          .hasMessageContaining("more than one file");
    }
  }

  @Test
  void volumeThatFoldsCaseGivesCaselessSegmentsInItsOwnSpelling() throws IOException {
    try (FileSystem disk = Jimfs.newFileSystem(Configuration.osX())) {
      Path keys = Files.createDirectories(disk.getPath("/Keys/2027")).getParent();
      Files.createFile(keys.resolve("Key.pem"));

      assertThat(PathResolver.resolve(keys, "/KEYS/KEY.PEM").resource())
          .isEqualTo(new Resource("file", List.of("Keys", "Key.pem"), 0b11));
      assertThat(PathResolver.resolve(keys, "2027/new/.ENV").resource().caseless())
          .isEqualTo(0b1111);
      assertThat(OwnFiles.of(List.of(keys.resolve("new.db"))))
          .matches(own -> own.contains(PathResolver.resolve(keys, "NEW.DB").resource()));
    }
  }

  @Test
  void volumeThatKeepsCaseGivesNoCaselessSegment() throws IOException {
    try (FileSystem disk = Jimfs.newFileSystem(Configuration.unix())) {
      Files.createDirectory(disk.getPath("/Keys"));
      Files.createDirectory(disk.getPath("/keys"));
      assertThat(PathResolver.resolve(disk.getPath("/"), "Keys/new").resource().caseless())
          .isZero();
    }
  }

  @Test
  void anyPathResolvesToTheSystemsRealPathAndStaysThere() throws IOException {
    link("a/b/up", "../..");
    link("a/whole", root.resolve("deep").toString());
    link("a/nowhere", "b/gone");
    List<String> names = List.of("a", "b", "deep", "up", "whole", "nowhere", "file", "..", ".");
    var random = new Random(1);
    int existing = 0;
    for (int i = 0; i < 3000; i++) {
      List<String> steps =
          random.ints(random.nextInt(6), 0, names.size()).mapToObj(names::get).toList();
      String text = String.join("/", steps);
      ResolvedPath place = PathResolver.resolve(root, text);

      assertThat(PathResolver.resolve(root, place.path().toString())).as(text).isEqualTo(place);
      Path spelt = root.resolve(text).normalize();
      if (Files.exists(spelt)) {
        existing++;
        assertThat(place.path()).as(text).isEqualTo(spelt.toRealPath());
      }
    }
    assertThat(existing).isGreaterThan(500);
  }

  private Path path(String text) {
    return PathResolver.resolve(root, text).path();
  }

  private void link(String name, String target) throws IOException {
    Files.createSymbolicLink(root.resolve(name), Path.of(target));
  }
}
