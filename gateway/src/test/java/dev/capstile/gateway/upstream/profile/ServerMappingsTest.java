package dev.capstile.gateway.upstream.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.call.Call;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.config.Yaml;
import dev.capstile.internal.mapping.Effect;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.scope.file.OwnFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServerMappingsTest {
  private static final Map<String, Object> READ_ONLY =
      Map.of("annotations", Map.of("readOnlyHint", true));

  private Path folder;

  @BeforeEach
  void makeTree(@TempDir Path temp) throws IOException {
    folder = temp.toRealPath();
    Files.createDirectories(folder.resolve("project/a"));
    Files.writeString(folder.resolve("project/a/mcp.json"), "");
  }

  @Test
  void moveNeedsEachDescendantAtItsOldAndItsNewPlace() throws Exception {
    var server = read("{profile: filesystem, root: project}");
    assertThat(needs(server, "move_file", Map.of("source", "a", "destination", ".cursor")))
        .containsExactly(
            "ORDINARY fs.write on project/a",
            "ORDINARY fs.write on project/a/mcp.json",
            "ORDINARY fs.read on project/a",
            "ORDINARY fs.read on project/a/mcp.json",
            "ORDINARY fs.write on project/.cursor",
            "GUARDED fs.write on project/.cursor/mcp.json");
  }

  @Test
  void newFolderNeedsEachParentThatItMakes() throws Exception {
    assertThat(
            needs(read("profile: filesystem"), "create_directory", Map.of("path", "project/x/y")))
        .containsExactly("ORDINARY fs.write on project/x/y", "ORDINARY fs.write on project/x");
  }

  @Test
  void withNoRootTheServersFirstFolderIsTheBaseAndOnlyWritesAreGuarded() throws Exception {
    var server = read("{profile: filesystem, args: [-y, some/package, ./project, .]}");
    assertThat(needs(server, "edit_file", Map.of("path", ".git/config")))
        .containsExactly(
            "GUARDED fs.write on project/.git/config", "ORDINARY fs.read on project/.git/config");
  }

  @Test
  void serversOwnEntryReplacesTheProfiles() throws Exception {
    var server = read("{profile: filesystem, tools: {edit_file: {needs: [edit], record: [path]}}}");
    assertThat(needs(server, "edit_file", Map.of())).containsExactly("ORDINARY edit on *");
    assertThat(server.forTool("edit_file", Map.of()).recorded()).containsExactly("path");
  }

  @Test
  void unmappedToolIsBoundByDeniesOfTheMappedOnes() throws Exception {
    assertThat(needs(read("profile: filesystem"), "new_tool", Map.of()))
        .containsExactly(
            "ORDINARY tool.fs.new_tool on *",
            "UNLESS_DENIED fs.read on *",
            "UNLESS_DENIED fs.write on *");
  }

  @Test
  void annotationsCountOnlyIfTrustedAndNeverAgainstAMapping() throws IOException {
    var trusted = read("{profile: filesystem, trust_annotations: true}");
    assertThat(read("{}").forTool("new_tool", READ_ONLY).effect()).isEqualTo(Effect.WRITE);
    assertThat(trusted.forTool("new_tool", READ_ONLY).effect()).isEqualTo(Effect.READ);
    assertThat(trusted.forTool("new_tool", Map.of()).effect()).isEqualTo(Effect.WRITE);
    assertThat(trusted.forTool("write_file", READ_ONLY).effect()).isEqualTo(Effect.WRITE);
  }

  @Test
  void profileMayBeAFileWhichIsThenOneOfOurOwn() throws Exception {
    Path file = Files.writeString(folder.resolve("mine.yaml"), "tools: {t: {needs: [mine]}}");
    var server = read("profile: mine.yaml");
    assertThat(needs(server, "t", Map.of())).containsExactly("ORDINARY mine on *");
    assertThat(server.ownFiles()).containsExactly(file);
  }

  @Test
  void mistakeIsFoundAtLoadWithItsLine() {
    Map.of(
            "\nprofile: files", "no profile is named 'files'",
            "tools:\n  t: {effect: delete}", "read or write",
            "tools:\n  t: {need: [a]}", "needs",
            "tools:\n  t: {needs: [{cap: 'a on r:x', subtree: true}]}", "file:")
        .forEach(
            (yaml, cause) ->
                assertThatThrownBy(() -> read(yaml)).hasMessageContainingAll(".yaml:2: ", cause));
  }

  private ServerMappings read(String yaml) throws IOException {
    Path file = Files.writeString(folder.resolve("server.yaml"), yaml);
    return ServerMappings.read("fs", Yaml.read(file, name -> null), folder);
  }

  private List<String> needs(ServerMappings server, String tool, Map<String, Object> args)
      throws Refusal {
    Mapping mapping = server.forTool(tool, Map.of());
    return mapping.resolve(Call.of(tool, args), Map.of(), OwnFiles.of(List.of())).needs().stream()
        .map(need -> need.kind() + " " + need.toString().replace("file:" + folder + "/", ""))
        .toList();
  }
}
