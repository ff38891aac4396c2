package dev.capstile.e2e.mcp;

import dev.capstile.e2e.support.Checkout;
import dev.capstile.e2e.support.Node;
import dev.capstile.e2e.support.RunningProcess;
import dev.capstile.internal.json.Json;
import java.nio.file.Path;
import java.util.List;

/** The server in {@code src/test/node/fixture}, ready to be named in a configuration. */
final class FixtureServer implements AutoCloseable {
  private final RunningProcess listener;
  private final String url;

  FixtureServer() {
    listener = Node.command(script(), List.of("0")).start();
    url = listener.nextLine();
  }

  /** The keys with which the gateway starts one of its own, to go inside a YAML flow mapping. */
  static String onStdio() {
    return "command: node, args: [%s]".formatted(Json.write(script().toString()));
  }

  /** The keys with which the gateway reaches this one. */
  String onHttp() {
    return "url: " + Json.write(url);
  }

  private static Path script() {
    Node.installed("@modelcontextprotocol/server");
    return Checkout.file("e2e/src/test/node/fixture/main.js");
  }

  @Override
  public void close() {
    listener.close();
  }
}
