package dev.capstile.gateway.upstream;

import static java.util.stream.Collectors.toMap;

import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The tools of several servers under one set of names. A name belongs to the server with the
 * longest prefix that it starts with, so that no server can stand in for another. A name that two
 * servers with one prefix both offer reaches neither.
 */
final class ToolCatalog implements ToolSource {
  private final List<ServerTools> offers;
  private final Map<String, GatedTool> unlisted;

  /** {@code unlisted} can be found by name, and no server can offer a tool of such a name. */
  ToolCatalog(List<ServerTools> offers, List<GatedTool> unlisted) {
    this.unlisted = unlisted.stream().collect(toMap(GatedTool::name, tool -> tool));
    this.offers = List.copyOf(offers);
  }

  @Override
  public List<GatedTool> list() {
    offers.forEach(ServerTools::refresh);
    List<GatedTool> tools = new ArrayList<>();
    for (ServerTools offer : offers) {
      for (GatedTool tool : offer.toolsIfUp().values()) {
        List<ServerTools> holders =
            owners(offers, tool.name()).stream()
                .filter(owner -> owner.toolsIfUp().containsKey(tool.name()))
                .toList();
        if (holders.equals(List.of(offer)) && !unlisted.containsKey(tool.name())) {
          tools.add(tool);
        } else {
          offer.reportClash(tool.name());
        }
      }
    }
    return tools;
  }

  @Override
  public Optional<GatedTool> find(String name) throws Unreachable {
    if (unlisted.containsKey(name)) {
      return Optional.of(unlisted.get(name));
    }
    List<ServerTools> owners = owners(offers, name);
    owners.forEach(ServerTools::refresh);
    List<GatedTool> found =
        owners.size() == 1
            ? List.of()
            : owners.stream().flatMap(o -> Stream.ofNullable(o.toolsIfUp().get(name))).toList();
    if (found.isEmpty()) {
      // Only now is it worth waiting for a server that has failed to start before.
      for (ServerTools owner : owners) {
        Optional<GatedTool> tool = owner.find(name);
        if (tool.isPresent()) {
          return tool;
        }
      }
    }
    return found.size() == 1 ? Optional.of(found.getFirst()) : Optional.empty();
  }

  /** The servers that may have a tool or a prompt of this name. */
  static <T extends ServerTools> List<T> owners(List<T> offers, String name) {
    List<T> owners = new ArrayList<>();
    int longest = 0;
    for (T offer : offers) {
      String stem = offer.stem();
      if (name.startsWith(stem) && stem.length() >= longest) {
        if (stem.length() > longest) {
          owners.clear();
        }
        longest = stem.length();
        owners.add(offer);
      }
    }
    return owners;
  }
}
