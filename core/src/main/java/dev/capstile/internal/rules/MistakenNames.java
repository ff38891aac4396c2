package dev.capstile.internal.rules;

import dev.capstile.internal.rules.KnownTools.Kind;
import dev.capstile.internal.rules.KnownTools.Server;
import dev.capstile.internal.text.Spelling;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Works out what was meant by a capability's name that no known tool needs. */
final class MistakenNames {
  private static final String ELSEWHERE =
      "; if a Java tool needs it, list that tool under framework_tools";

  private static final Pattern FOR_WEB_OPEN =
      Pattern.compile(
          "(?:web|https?|url)\\.(?:fetch|get|open|read|browse|visit|download|request|access)");

  /** What someone guesses who has not looked up what the tools need. */
  private static final Pattern GUESSED =
      Pattern.compile("\\w+\\.(?:read|write|edit|modify|change|mutate|all|any|call|use|access)");

  private static final Pattern TOOL_NAMES =
      Pattern.compile("call\\.toolName\\s*+(?:==|in)\\s*+('[^']*+'|\"[^\"]*+\"|\\[[^\\]]*+])");

  private final List<Server> servers;
  private final Set<String> closedFamilies;

  /** Each name that is needed, and each pattern that covers one. */
  private final Set<String> known = new TreeSet<>();

  /** All the names in {@code closedFamilies} are known. */
  MistakenNames(List<Server> servers, List<NeedShape> needs, Set<String> closedFamilies) {
    this.servers = servers;
    this.closedFamilies = closedFamilies;
    needs.forEach(need -> known.addAll(CapabilityNames.covering(need.name())));
  }

  /** The part before the first dot. */
  static String family(String name) {
    return name.split("\\.", -1)[0];
  }

  /**
   * What to write in its place; empty if the name may be that of a tool which is out of sight.
   *
   * @param allowed whether an allow has the very same name
   */
  Optional<String> fault(String name, boolean allowed) {
    Optional<String> tool = toolsOwnName(name);
    if (tool.isPresent() && (!allowed || name.startsWith("tool."))) {
      return tool;
    }
    if (name.startsWith("tool.")) {
      return unmappedTool(name);
    }
    if (allowed) {
      return Optional.empty();
    }
    return ForeignSyntax.asRule(name)
        .or(() -> misspelt(name, known))
        .or(() -> inOtherWords(name))
        .map(right -> "write " + right)
        .or(() -> ofAServer(name))
        .or(() -> ofAClosedFamily(name))
        .or(() -> ofAVisibleServer(name))
        .or(() -> afterAMappedServer(name));
  }

  /**
   * What to write where a condition compares {@code call.toolName} with a name that lacks its
   * server's prefix. A coding agent's own tools have such names, so their capabilities are spared.
   */
  Optional<String> faultInCondition(String name, String condition) {
    if (Set.of("*", "fs", "shell", "web", "tool").contains(family(name))) {
      return Optional.empty();
    }
    return TOOL_NAMES
        .matcher(condition)
        .results()
        .flatMap(found -> Stream.of(found.group(1).split("[^\\w.-]++", -1)))
        .filter(tool -> offeredAs(tool).noneMatch(tool::equals))
        .flatMap(this::offeredAs)
        .findFirst()
        .map(right -> "call.toolName has the server's prefix; write '" + right + "'" + ELSEWHERE);
  }

  private Stream<String> offeredAs(String ownName) {
    return servers.stream()
        .filter(server -> server.tools().containsKey(ownName))
        .map(server -> server.prefix() + ownName);
  }

  private Optional<String> inOtherWords(String name) {
    if (name.matches("(?i)all|any|everything")) {
      return Optional.of("*");
    }
    if (closedFamilies.contains("fs") && FOR_WEB_OPEN.matcher(name).matches()) {
      return Optional.of("web.open" + ELSEWHERE);
    }
    return Optional.of(name.replaceFirst("^(?:(?:files?|filesystem)\\.|(?=read$|write$))", "fs."))
        .filter(known::contains)
        .filter(right -> servers.stream().anyMatch(each -> each.closedFamilies().contains("fs")))
        .map(right -> right + ELSEWHERE);
  }

  /** A tool's name, in any of the ways in which clients and servers spell it. */
  private Optional<String> toolsOwnName(String name) {
    String bare = plain(name.replaceFirst("^(mcp__|tool\\.)", ""));
    for (Server server : servers) {
      for (var tool : server.tools().entrySet()) {
        if (Stream.of("", server.prefix(), server.name() + ".")
            .anyMatch(prefix -> plain(prefix + tool.getKey()).equals(bare))) {
          List<String> needs = tool.getValue().stream().map(NeedShape::name).distinct().toList();
          // Another server, or a Java program, may have an unmapped tool of that name.
          if (!name.startsWith("tool.")
              || name.startsWith("tool." + server.name() + ".")
              || server.name().isEmpty()) {
            return Optional.of(
                "that is a tool, and a rule names what it needs; write "
                    + String.join(" or ", needs));
          }
        }
      }
    }
    return Optional.empty();
  }

  private Optional<String> unmappedTool(String name) {
    String[] parts = name.split("\\.", 3);
    List<String> all = servers.stream().map(Server::name).filter(each -> !each.isEmpty()).toList();
    Server server =
        servers.stream().filter(each -> each.name().equals(parts[1])).findFirst().orElse(null);
    if (server == null) {
      return misspelt(name, known)
          .or(() -> misspelt(parts[1], all).map(right -> name.replace("." + parts[1], "." + right)))
          .map(right -> "write " + right)
          .or(
              () ->
                  parts.length == 2 && parts[1].contains("__")
                      ? ofAServer(parts[1])
                      : Optional.empty());
    }
    if (parts.length == 2) {
      return Optional.of("write " + name + ".*");
    }
    if (server.kind() != Kind.DECLARED) {
      return Optional.empty();
    }
    return Optional.of(
        "the tools of %s need %s"
            .formatted(server.name(), listed(server.needs().map(NeedShape::name))));
  }

  /** A name that starts with a server's, or has the look of a tool's, where tools are unmapped. */
  private Optional<String> ofAServer(String name) {
    List<Server> listing = servers.stream().filter(server -> server.kind() == Kind.MCP).toList();
    for (Server server : listing) {
      String unmapped = "tool." + server.name() + ".";
      if (!server.prefix().isEmpty() && name.startsWith(server.prefix())) {
        return Optional.of("write " + unmapped + name.substring(server.prefix().length()));
      }
      if (family(name).equals(server.name()) && isUnmapped(server)) {
        return Optional.of(
            "%s has no profile or mappings, so its tools need %sTOOL; write %s"
                .formatted(
                    server.name(), unmapped, name.contains(".") ? "tool." + name : unmapped + "*"));
      }
    }
    if (listing.isEmpty() || !name.matches("[^.]+_[^.]+")) {
      return Optional.empty();
    }
    List<Server> likely =
        listing.stream().filter(each -> listing.size() == 1 || isUnmapped(each)).toList();
    return Optional.of(
        "for a tool with no mapping, write tool.%s.%s%s"
            .formatted(likely.size() == 1 ? likely.getFirst().name() : "SERVER", name, ELSEWHERE));
  }

  private static boolean isUnmapped(Server server) {
    return server.needs().allMatch(need -> need.name().startsWith("tool." + server.name() + "."));
  }

  private Optional<String> ofAClosedFamily(String name) {
    return Optional.of(family(name)).filter(closedFamilies::contains).map(this::oneOf);
  }

  /** A name in a family that a server has to itself, or a guess at one that servers use. */
  private Optional<String> ofAVisibleServer(String name) {
    String family = family(name);
    List<Server> users =
        servers.stream()
            .filter(server -> !server.name().isEmpty())
            .filter(server -> server.needs().anyMatch(need -> family(need.name()).equals(family)))
            .toList();
    boolean guessed = GUESSED.matcher(name).matches();
    boolean meantForThem =
        guessed
            ? users.stream().anyMatch(server -> server.kind() != Kind.SWITCHED_OFF)
            : users.size() == 1
                && users.getFirst().name().equals(family)
                && users.getFirst().kind() == Kind.DECLARED;
    return meantForThem ? Optional.of(oneOf(family)) : Optional.empty();
  }

  /** A name that starts with a server's, though its tools need other names. */
  private Optional<String> afterAMappedServer(String name) {
    String family = family(name);
    return servers.stream()
        .filter(server -> server.name().equals(family) && server.kind() != Kind.SWITCHED_OFF)
        .filter(server -> !known.contains(family + ".*"))
        .findFirst()
        .map(
            server ->
                "%s is a server, and a rule names what its tools need: %s%s"
                    .formatted(family, listed(server.needs().map(NeedShape::name)), ELSEWHERE));
  }

  private String oneOf(String family) {
    return "write one of "
        + listed(known.stream().filter(each -> family(each).equals(family)))
        + ELSEWHERE;
  }

  private static Optional<String> misspelt(String name, Collection<String> choices) {
    return choices.stream()
        .filter(choice -> plain(choice).equals(plain(name)))
        .findFirst()
        .or(() -> choices.stream().filter(choice -> differsByASlip(name, choice)).findFirst());
  }

  private static boolean differsByASlip(String name, String choice) {
    List<String> written = List.of(name.split("\\.", -1));
    List<String> right = List.of(choice.split("\\.", -1));
    if (written.size() != right.size()) {
      return false;
    }
    int slips = 0;
    for (int i = 0; i < right.size(); i++) {
      if (!written.get(i).equalsIgnoreCase(right.get(i))) {
        slips += Spelling.isSlip(written.get(i), right.get(i)) ? 1 : 2;
      }
    }
    return slips == 1;
  }

  /**
   * Without letter case and separators, so that {@code shop}, {@code Shop_*} and {@code shop.*}
   * meet.
   */
  private static String plain(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[._/*-]", "");
  }

  private static String listed(Stream<String> names) {
    return String.join(", ", names.distinct().sorted().toList());
  }
}
