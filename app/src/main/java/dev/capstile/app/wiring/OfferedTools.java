package dev.capstile.app.wiring;

import dev.capstile.gateway.upstream.ServerSpec;
import dev.capstile.gateway.upstream.Upstreams;
import dev.capstile.gateway.upstream.mcp.ServerDescription;
import dev.capstile.gateway.upstream.mcp.UrlAddress;
import dev.capstile.gateway.upstream.pin.PinReview;
import dev.capstile.gateway.upstream.pin.PinnedDefinitions;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.tool.ToolSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the servers offer at one moment, whatever is pinned. */
public final class OfferedTools {
  private final PinReview review;

  /** Why a server could not be asked, by its name. */
  private final Map<String, String> outages;

  /**
   * Starts the servers, asks each for its tools and ends it. No tool is called.
   *
   * @param lock null if there is no lock file
   */
  public OfferedTools(Installation installation, @Nullable PinnedDefinitions lock) {
    List<ServerSpec> servers = installation.validated().servers();
    // A sandboxed server's connections are calls, and so need the ledger.
    boolean sandboxed = servers.stream().anyMatch(server -> server.sandbox() != null);
    try (Store store = sandboxed || needsLedger(installation) ? installation.openStore() : null;
        var upstreams = new Upstreams()) {
      if (store != null) {
        upstreams.signInWith(installation.signIns(store));
        ValidatedConfig config = installation.validated();
        new Sandboxes(store, () -> config, config::ownFiles).host(servers);
      }
      ToolSource source = upstreams.configure(servers);
      source.list(); // Waits for them all. One that comes up just after is still taken to be down.
      outages = upstreams.outages();
      Map<String, ServerDescription> listings = new HashMap<>(upstreams.listings());
      listings.keySet().removeAll(outages.keySet());
      review = new PinReview(installation.nameInLedger(), servers, listings, source.list(), lock);
    }
  }

  /** Whether a server may have a sign-in. Otherwise the ledger is neither opened nor made. */
  private static boolean needsLedger(Installation installation) {
    return installation.validated().servers().stream()
        .anyMatch(
            server ->
                server.kind() instanceof ServerSpec.Mcp mcp
                    && mcp.settings().address() instanceof UrlAddress url
                    && url.oauth()
                        .filter(oauth -> oauth.declared() || installation.ledger().exists())
                        .isPresent());
  }

  /** How this differs from the pins. */
  public PinReview review() {
    return review;
  }

  /** A sentence for each server that could not be asked. */
  public List<String> outages() {
    return List.copyOf(outages.values());
  }
}
