package dev.capstile.bench.load;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** nginx with no log, as the trivial endpoint or as a plain proxy before it. */
record Nginx(ServerProcess server) implements ServerUnderLoad {
  static Nginx endpoint(Path folder) throws IOException, InterruptedException {
    return start(folder, "1", "", "return 200 '{\"text\":\"pong\"}';");
  }

  static Nginx proxy(Path folder, ServerProcess endpoint) throws IOException, InterruptedException {
    return start(
        folder,
        "auto",
        "upstream tool { server 127.0.0.1:%d; keepalive 128; keepalive_requests 1000000000; }"
            .formatted(endpoint.port()),
        "proxy_pass http://tool; proxy_http_version 1.1; proxy_set_header Connection '';");
  }

  @Override
  public Duration cpu() {
    return server.cpu(true);
  }

  private static Nginx start(Path folder, String workers, String upstream, String location)
      throws IOException, InterruptedException {
    int port = ServerProcess.freePort();
    Files.writeString(
        folder.resolve("nginx.conf"),
        BenchmarkServers.resource("nginx.conf")
            .replace("@WORKERS@", workers)
            .replace("@UPSTREAM@", upstream)
            .replace("@PORT@", Integer.toString(port))
            .replace("@LOCATION@", location));
    String nginx = Programs.find("nginx", "nginx-light");
    var program = new ProcessBuilder(nginx, "-p", folder + "/", "-c", "nginx.conf", "-e", "stderr");
    return new Nginx(ServerProcess.start(program, port, folder.resolve("log")));
  }
}
