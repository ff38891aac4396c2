package dev.capstile.internal.mapping;

import static dev.capstile.internal.mapping.MappingFixtures.assertRefused;
import static dev.capstile.internal.mapping.MappingFixtures.demand;
import static dev.capstile.internal.mapping.MappingFixtures.json;
import static dev.capstile.internal.mapping.MappingFixtures.needing;
import static dev.capstile.internal.mapping.MappingFixtures.resources;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.capstile.call.Call;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.rules.Need;
import dev.capstile.internal.scope.file.OwnFiles;
import dev.capstile.internal.source.Origin;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileNeedsTest {
  private static final NeedSpec TREE = new NeedSpec("c on file:{+a}", null, true, Origin.CODE);

  private Path root;

  @BeforeEach
  void makeTree(@TempDir Path folder) throws IOException {
    root = folder.toRealPath();
    Files.createDirectories(root.resolve("docs/real"));
    Files.createDirectories(root.resolve("other"));
    Files.writeString(root.resolve("other/key"), "");
    Files.createSymbolicLink(root.resolve("docs/in"), Path.of("real"));
    Files.createSymbolicLink(root.resolve("docs/out"), Path.of("../other"));
  }

  @Test
  void toolGetsTheCheckedPlaceWhereverTheArgumentStands() throws Refusal {
    var mapping =
        needing("c on file:{+a[].b[]}", "c on {r}", "c on file:{+o.cwd=docs/in}", "c on url:{+u}");
    String args =
        "{'a':[{'b':['docs/out/key',''],'n':1}],'r':'file:docs/in','u':'HTTP://A.example/x/..?q'}";
    String sent =
        "{'a':[{'b':['@/other/key','@'],'n':1}],'r':'file:@/docs/real',"
            + "'u':'http://a.example/?q','o':{'cwd':'@/docs/real'}}";
    assertThat(demand(mapping.root(root), args).args())
        .isEqualTo(json(sent.replace("@", root.toString())));
  }

  @Test
  void argumentAfterAFolderStaysRelativeToItAndInsideIt() throws Refusal {
    var mapping = needing("c on file:docs/{+a}").root(root);
    assertThat(demand(mapping, "{'a':'x/../in/new'}").args()).containsEntry("a", "real/new");
    assertThat(demand(mapping, "{'a':'/etc'}").args()).containsEntry("a", "etc");
    assertThat(demand(mapping, "{'a':'~/x'}").args()).containsEntry("a", "./~/x");
    assertRefused(mapping, "{'a':'out/key'}", Reason.INVALID_ARGUMENTS, "leads out");
  }

  @Test
  void readOfASubtreeNeedsWhatItsLinksLeadToButAWriteDoesNot() throws Refusal {
    var mapping = needing().need(TREE).root(root);
    List<String> own = files("docs", "docs/in", "docs/out", "docs/real");
    assertThat(resources(demand(mapping, "{'a':'docs'}"))).isEqualTo(own);
    assertThat(resources(demand(mapping.effect(Effect.READ), "{'a':'docs'}")))
        .containsAll(own)
        .containsAll(files("other", "other/key"));
  }

  @Test
  void subtreePastItsBoundIsRefused() throws Exception {
    try (FileSystem disk = Jimfs.newFileSystem(Configuration.unix())) {
      Path big = Files.createDirectory(disk.getPath("/big"));
      for (int i = 0; i < FolderContents.MAX_DESCENDANTS; i++) {
        Files.createFile(big.resolve("f" + i));
      }
      var mapping = needing().need(TREE).root(big);
      assertThat(demand(mapping, "{'a':''}").needs()).hasSize(FolderContents.MAX_DESCENDANTS + 1);
      Files.createFile(big.resolve("more"));
      assertRefused(mapping, "{'a':''}", Reason.TOO_LARGE, "more than 10000");
    }
  }

  @Test
  void ownFileMovesNeitherWithItsParentNorWithALinkOnItsPath() throws Refusal {
    OwnFiles own = OwnFiles.of(List.of(root.resolve("docs/out/state")));
    Mapping move = needing().need(TREE).root(root).build();
    for (String path : List.of("other/state/new", "other", "docs")) {
      assertThat(move.resolve(Call.of("t", Map.of("a", path)), Map.of(), own).needs().getFirst())
          .as(path)
          .returns(Need.Kind.OWN_FILE, Need::kind);
    }
    assertThat(LiteralNeeds.literal("c on file:other/state", root, own).kind())
        .isEqualTo(Need.Kind.OWN_FILE);
    for (String path : List.of("other", "other/state2")) {
      assertThat(LiteralNeeds.literal("c on file:" + path, root, own).kind())
          .isEqualTo(Need.Kind.ORDINARY);
    }
  }

  private List<String> files(String... names) {
    return Stream.of(names).map(name -> "file:" + root.resolve(name)).toList();
  }

  @Test
  void deniesHearOfEachLinkOnTheWayButOneToTheRoot() throws Refusal {
    assertThat(resources(demand(needing("c on file:{+a}").root(root), "{'a':'docs/out/key'}")))
        .isEqualTo(files("other/key", "docs/out"));
    assertThat(
            resources(
                demand(needing("c on file:{+a}").root(root.resolve("docs/out")), "{'a':'key'}")))
        .isEqualTo(files("other/key"));
  }
}
