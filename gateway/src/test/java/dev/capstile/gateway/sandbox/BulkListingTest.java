package dev.capstile.gateway.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class BulkListingTest {
  @TempDir Path top;

  @Test
  void aFolderIsListedAsOnDiskOrNotAtAll() throws IOException {
    for (String name :
        List.of("a/b/line\nbreak", "a/-x 1", "z", "node_modules/p/x", "odd/é/x", "odd/plain/x")) {
      Files.createDirectories(top.resolve(name).getParent());
      Files.createFile(top.resolve(name));
    }
    Files.createDirectory(top.resolve("empty"));
    Files.createSymbolicLink(top.resolve("link"), top.resolve("a"));
    try (var socket = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      socket.bind(UnixDomainSocketAddress.of(top.resolve("a/s")));
    }

    var bulk = new BulkListing(top);

    for (String name : List.of("", "a", "a/b", "empty", "odd/plain")) {
      assertThat(bulk.of(top.resolve(name), true).orElseThrow())
          .containsExactlyInAnyOrderElementsOf(
              new DiskTree().list(top.resolve(name)).orElseThrow());
    }
    assertThat(List.of("link", "node_modules", "odd", "odd/é"))
        .allMatch(name -> bulk.of(top.resolve(name), true).isEmpty());
  }

  @Test
  void aFaultLeavesNoListing() {
    Path missing = top.resolve("missing");

    assertThat(new BulkListing(missing).of(missing, true)).isEmpty();
  }
}
