package dev.capstile.app.cli.pin;

import dev.capstile.app.cli.CliRun;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A configuration whose MCP servers list what a test tells them to, and log their calls. */
record PinFixture(Path config) {
  private static final String SERVER =
      """
      [ -f "$1.json" ] || exit 1
      answer() { printf '{"jsonrpc":"2.0",%s,"result":%s}\\n' "$id" "$1"; }
      while IFS= read -r line; do
        id=$(printf '%s\\n' "$line" | grep -o '"id":[^,}]*' | head -n 1)
        case $line in
        *'"initialize"'*)
          answer '{"instructions":"'"$(cat "$1.txt" 2>/dev/null)"'","protocolVersion":"2025-11-25","capabilities":{"tools":{"listChanged":true},"prompts":{}},"serverInfo":{"name":"s","version":"1"}}' ;;
        *'"tools/list"'*) answer "{\\"tools\\":$(cat "$1.json"),\\"ttlMs\\":$(cat ttl 2>/dev/null || echo 0)}" ;;
        *'"prompts/list"'*) answer '{"prompts":[{"name":"greet"}]}' ;;
        *'"prompts/get"'*) answer '{"description":"A greeting.","messages":[]}' ;;
        *'"tools/call"'*)
          echo call >>calls
          answer '{"content":[]}'
          [ ! -f exit ] || { exec >&-; touch exited; exit 0; }
          [ -f ttl ] || echo '{"jsonrpc":"2.0","method":"notifications/tools/list_changed"}' ;;
        *) [ -z "$id" ] || printf '{"jsonrpc":"2.0",%s,"error":{"code":-32601,"message":"no"}}\\n' "$id" ;;
        esac
      done
      """;
  private static final String CONFIGURATION =
      """
      version: 1
      servers:
        a:
          command: sh
          args: [server.sh, a]
          tools:
            read: {effect: read, needs: [a.read]}
            save: {effect: read, needs: ["a.save on file:{+path}"]}
        b: {command: sh, args: [server.sh, b]}
      agents:
        bot: {allow: ["*"]}
        reader: {allow: [a.read]}
      """;

  static PinFixture in(Path folder) throws IOException {
    Files.writeString(folder.resolve("server.sh"), SERVER);
    var shelf = new PinFixture(Files.writeString(folder.resolve("capstile.yaml"), CONFIGURATION));
    shelf.offer("a", tool("read", "Reads."), tool("save", "Saves."));
    shelf.offer("b", tool("ping", "Pings."));
    return shelf;
  }

  static Map<String, Object> tool(String name, String description) {
    return Map.of(
        "name", name, "description", description, "inputSchema", Map.of("type", "object"));
  }

  void offer(String server, Object... tools) throws IOException {
    Files.writeString(file(server + ".json"), Json.write(List.of(tools)));
  }

  void edit(String before, String after) throws IOException {
    Files.writeString(config, Files.readString(config).replace(before, after));
  }

  Path file(String name) {
    return config.resolveSibling(name);
  }

  Path lock() {
    return file("capstile.lock");
  }

  CliRun run(String... args) {
    return runWithInput("", args);
  }

  CliRun runWithInput(String input, String... args) {
    return CliRun.withInput(
        input, Stream.concat(Stream.of("-c", config), Stream.of(args)).toArray());
  }

  /** The reason for which a call is blocked, or else its outcome. */
  Object call(String tool, String args) {
    Map<String, Object> answer = run("call", "--agent", "bot", tool, args, "--json").json();
    return answer.getOrDefault("reason", answer.get("outcome"));
  }
}
