package dev.capstile.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tells a broken Node.js installation from a broken gateway. */
class NodeTest {
  @Test
  void theFilesystemServerAnswersWithNoGateway(@TempDir Path root) {
    try (RunningProcess server =
        Node.command(Node.filesystemServer(), List.of(root.toString())).start()) {
      server.sendLine("{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/list\"}");
      assertThat(server.nextLine()).contains("read_text_file");
      server.closeInput();
      server.waitForExit().assertExit(0);
    }
  }
}
