package dev.capstile.gateway.mcp;

import dev.capstile.call.Call;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * What the MCP servers offer beside tools. It only names things and says which call would use each;
 * a door shows an item if the gate could allow that call, and gets its content by making it.
 */
public interface ContentDirectory {

  /** The lists that servers keep. */
  enum Kind {
    RESOURCES,
    RESOURCE_TEMPLATES,
    PROMPTS
  }

  /**
   * One entry of a list.
   *
   * @param definition as the client is to see it, with the server's prefix on a prompt's name
   * @param use the call that the gate must be able to allow for the entry to be shown
   */
  record Item(JsonNode definition, Call use) {}

  /** Hears what servers announce outside any request. Each method must be quick. */
  interface Listener {
    /** A list has changed. */
    void listChanged(Kind kind);

    /** A resource has changed. Only a client whose own subscription passed the gate may be told. */
    void resourceUpdated(String uri, JsonNode params);
  }

  /**
   * Every page of every server's list. Waits for servers that are starting, up to their timeouts.
   */
  List<Item> list(Kind kind);

  /**
   * The call that stands for a {@code resources/read}, {@code resources/subscribe}, {@code
   * resources/unsubscribe}, {@code prompts/get} or {@code completion/complete}. Its result is the
   * server's. Empty if no server has what the request names.
   */
  Optional<Call> route(String method, JsonNode params);

  /** Says who the only client is, so that servers can be opened for it. */
  void expect(ServerCaller client);

  /**
   * Adds a listener.
   *
   * @return ends the subscription
   */
  Runnable listen(Listener listener);
}
