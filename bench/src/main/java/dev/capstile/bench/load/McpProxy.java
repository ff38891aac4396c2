package dev.capstile.bench.load;

import java.io.IOException;
import java.nio.file.Path;

/** mcp-proxy before the trivial server, without the store of events that it can do without. */
record McpProxy(ServerProcess server) implements ServerUnderLoad {
  static McpProxy start(Path folder) throws IOException, InterruptedException {
    String node = Programs.find("node", "nodejs");
    Programs.find("npm", "npm");
    Programs.output(new ProcessBuilder("sh", "e2e/install-node-packages.sh", "bench"));
    int port = ServerProcess.freePort();
    var program =
        new ProcessBuilder(
            node,
            Path.of("bench/node_modules/.bin/mcp-proxy").toAbsolutePath().toString(),
            "--host=127.0.0.1",
            "--port=" + port,
            "--server=stream",
            "--no-eventStore",
            "--",
            node,
            "../server.mjs");
    return new McpProxy(
        ServerProcess.start(program.directory(folder.toFile()), port, folder.resolve("log")));
  }
}
