package dev.capstile.gateway.upstream.pin;

import dev.capstile.call.Reason;
import dev.capstile.gateway.upstream.ServerSpec;
import dev.capstile.gateway.upstream.mcp.ServerDescription;
import dev.capstile.gateway.upstream.mcp.ServerTool;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.Journal;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolInvocation;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.internal.tool.ToolRunner;
import dev.capstile.internal.tool.ToolSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Tools under their pins. A changed tool is listed as it was accepted, a new one is not listed, and
 * neither runs.
 */
public final class PinnedTools implements ToolSource {
  /** The gate that the tools are behind. */
  public interface Context {
    Journal journal();

    /** Whether it only looks at tools, and so must pin none and record nothing. */
    boolean readOnly();

    /** Names its configuration in the ledger. */
    String configuration();

    /** Its lock file as it is now. */
    LockFileState lockFile();

    /** Hears, perhaps often, that a tool differs from the pins with this label. */
    void differs(String tool, String pins);
  }

  private static final String ADVICE =
      "; a person can see and accept the change by running 'capstile pin'";

  private record Server(ServerSpec spec, ServerPins pins) {}

  private final ToolSource offered;
  private final Context context;
  private final Map<String, Server> servers = new HashMap<>();

  private PinnedTools(
      ToolSource offered,
      List<ServerSpec> specs,
      Context context,
      Function<PinnedServer, PinnedServer> identity) {
    this.offered = offered;
    this.context = context;
    for (ServerSpec spec : specs) {
      PinnedServer.configured(spec, context.configuration())
          .map(identity)
          .map(
              server ->
                  new Server(spec, new ServerPins(server, context.journal(), context.readOnly())))
          .ifPresent(server -> servers.put(spec.name(), server));
    }
  }

  /** The tools of the servers that the configuration declares. */
  public static PinnedTools configured(ToolSource tools, List<ServerSpec> specs, Context context) {
    return new PinnedTools(tools, specs, context, server -> server);
  }

  /** The tools of the servers that an ACP editor has brought. */
  public static PinnedTools ofEditor(ToolSource tools, List<ServerSpec> specs, Context context) {
    return new PinnedTools(
        tools,
        specs,
        context,
        server -> PinnedServer.ofEditor(server.name(), server.configuration()));
  }

  @Override
  public List<GatedTool> list() {
    return offered.list().stream()
        .map(tool -> checked(tool, false))
        .filter(tool -> !(tool.runner() instanceof Withheld withheld) || withheld.listed())
        .toList();
  }

  @Override
  public Optional<GatedTool> find(String name) throws Unreachable {
    return offered.find(name).map(tool -> checked(tool, true));
  }

  /** A sentence for each tool that its pin keeps from running. */
  public List<String> withheld() {
    return offered.list().stream()
        .map(tool -> checked(tool, false))
        .filter(tool -> tool.runner() instanceof Withheld)
        .map(tool -> tool.name() + " " + ((Withheld) tool.runner()).why())
        .toList();
  }

  /** What is accepted now: by the lock file, or else by the ledger. Waits for no server. */
  public PinnedDefinitions accepted() {
    LockFileState file = context.lockFile();
    if (file instanceof PinnedDefinitions lock) {
      return lock;
    }
    Map<String, Object> all = new HashMap<>();
    if (file != LockFileState.WithoutLock.DAMAGED) {
      for (Server server : servers.values()) {
        server
            .pins()
            .stored()
            .forEach(
                (key, pin) -> server.pins().lockName(key).ifPresent(name -> all.put(name, pin)));
      }
    }
    return new PinnedDefinitions(all);
  }

  /** Takes up what others have accepted, and says whether the list may have changed. */
  public boolean refresh() {
    LockFileState file = context.lockFile();
    boolean changed = false;
    if (file != LockFileState.WithoutLock.DAMAGED) {
      for (Server server : servers.values()) {
        changed |= server.pins().refresh(lockOf(file));
      }
    }
    return changed;
  }

  /** For when these tools are no longer offered. */
  public void release() {
    servers.values().forEach(server -> server.pins().release());
  }

  private GatedTool checked(GatedTool tool, boolean forCall) {
    if (!(tool.runner() instanceof ServerTool runner)) {
      return tool;
    }
    Server server = servers.get(runner.server().settings().name());
    if (server == null) {
      return tool;
    }
    LockFileState file = context.lockFile();
    if (file == LockFileState.WithoutLock.DAMAGED) {
      context.differs(tool.name(), file.label());
      return unlisted(tool, Reason.TOOL_CHANGED, "has no pin while the lock file is damaged");
    }
    ServerDescription listing = runner.server().listing().orElseThrow();
    Optional<ServerPins.Accepted> accepted = server.pins().accepted(listing, lockOf(file));
    if (forCall && accepted.filter(pins -> !pins.matches(tool)).isPresent()) {
      // A person may have accepted the change a moment ago.
      accepted = server.pins().reread(listing, lockOf(file));
    }
    if (accepted.isEmpty()) {
      return unlisted(tool, Reason.STORE_UNAVAILABLE, "could not be pinned in the ledger");
    }
    if (accepted.get().matches(tool)) {
      return tool;
    }
    context.differs(tool.name(), accepted.get().label());
    Object pinned = accepted.get().definitionOf(tool);
    return pinned == null
        ? unlisted(tool, Reason.TOOL_CHANGED, "is new since its server was pinned" + ADVICE)
        : asPinned(tool, server.spec(), Json.asObject(pinned));
  }

  /** The mapping too is made from the pinned definition, as it may go by the annotations. */
  private static GatedTool asPinned(
      GatedTool tool, ServerSpec spec, Map<String, @Nullable Object> pinned) {
    return new GatedTool(
        tool.name(),
        tool.ownName(),
        Json.freezeObject(pinned),
        spec.mappings().forTool(tool.ownName(), pinned),
        true,
        new Withheld(Reason.TOOL_CHANGED, "has changed since it was pinned" + ADVICE, true));
  }

  private static GatedTool unlisted(GatedTool tool, Reason reason, String why) {
    return new GatedTool(
        tool.name(), tool.name(), Map.of(), tool.mapping(), true, new Withheld(reason, why, false));
  }

  private static @Nullable PinnedDefinitions lockOf(LockFileState file) {
    return file instanceof PinnedDefinitions lock ? lock : null;
  }

  /** Has no way to the server, so no later step can run the tool. It quotes nothing of it. */
  private record Withheld(Reason reason, String why, boolean listed) implements ToolRunner {
    @Override
    public void requireAccepted() throws Refusal {
      throw new Refusal(reason, "the tool " + why);
    }

    @Override
    public ToolReply run(ToolInvocation invocation) {
      return new ToolReply.NotReached("the tool " + why);
    }
  }
}
