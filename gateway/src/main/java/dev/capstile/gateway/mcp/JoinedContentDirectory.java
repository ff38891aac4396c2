package dev.capstile.gateway.mcp;

import dev.capstile.call.Call;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Two directories, of which the first wins if both have a name. */
public record JoinedContentDirectory(ContentDirectory first, ContentDirectory second)
    implements ContentDirectory {
  @Override
  public List<Item> list(Kind kind) {
    return Stream.concat(first.list(kind).stream(), second.list(kind).stream()).toList();
  }

  @Override
  public Optional<Call> route(String method, JsonNode params) {
    return first.route(method, params).or(() -> second.route(method, params));
  }

  @Override
  public void expect(ServerCaller client) {
    first.expect(client);
    second.expect(client);
  }

  @Override
  public Runnable listen(Listener listener) {
    List<Runnable> ends = List.of(first.listen(listener), second.listen(listener));
    return () -> ends.forEach(Runnable::run);
  }
}
