package dev.capstile.gateway.upstream.declared;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Call;
import dev.capstile.gateway.upstream.setting.Timeouts;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.mapping.DeclaredArguments;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.mapping.SentArguments;
import dev.capstile.internal.tool.ToolInvocation;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.internal.tool.ToolRunner;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** A tool that the configuration declares, of any kind. */
public final class DeclaredTool implements ToolRunner {
  /** The keys that a tool of any kind may have, beside its mapping. */
  public static final List<String> KEYS = List.of("description", "timeout", "input_schema");

  /** Each holds a connection, and a tool that hangs must not use up the process's 1,024 files. */
  private static final int MAX_LATE_WAITS = 128;

  private final String name;
  private final RequestFactory requests;
  private final Duration timeout;
  private final @Nullable InputSchema schema;
  private final Map<String, @Nullable Object> definition;
  private final Semaphore lateWaits = new Semaphore(MAX_LATE_WAITS);
  private final Set<TimedSend> flights = ConcurrentHashMap.newKeySet();

  /** Reads the {@link #KEYS} of the tool's entry. */
  public DeclaredTool(
      String name,
      YamlNode entry,
      RequestFactory requests,
      Mapping mapping,
      Duration serverTimeout) {
    this.name = name;
    this.requests = requests;
    timeout = Timeouts.read(entry, serverTimeout);
    schema =
        entry
            .find("input_schema")
            .filter(node -> !node.entries().isEmpty())
            .map(node -> new InputSchema(node))
            .orElse(null);
    Map<String, @Nullable Object> listed = new LinkedHashMap<>();
    entry.find("description").ifPresent(text -> listed.put("description", text.text()));
    Map<String, @Nullable Object> shown =
        schema == null ? DerivedSchema.of(requests, mapping.arguments()) : schema.json();
    if (!shown.isEmpty()) {
      listed.put("inputSchema", shown);
    }
    definition = Json.freezeObject(listed);
  }

  /** The tool's own name. */
  public String name() {
    return name;
  }

  /** The tool as MCP lists it, less its name. */
  public Map<String, @Nullable Object> definition() {
    return definition;
  }

  /** Which arguments reach the tool. */
  public SentArguments sent() {
    return requests.sent();
  }

  @Override
  public boolean relaysArguments() {
    return true;
  }

  @Override
  public boolean hasDerivedSchema() {
    return schema == null;
  }

  @Override
  public void check(Call call, Map<String, @Nullable Object> resolved) throws Refusal {
    if (schema != null) {
      schema.check(call.args());
      DeclaredArguments.check(requests.forwarded(call.args()), schema.json());
    }
    requests.check(call.withTarget(name, resolved));
  }

  @Override
  public ToolReply run(ToolInvocation invocation) {
    try {
      return fly(new TimedSend(requests.prepare(invocation.call(), invocation.span())), invocation);
    } catch (Refusal e) {
      // A preview's arguments are laid over the caller's only after the check.
      return new ToolReply.NotReached(requireNonNull(e.getMessage()));
    }
  }

  /** Gives up the calls in flight, and kills their programs. */
  public void cutOff() {
    flights.forEach(send -> send.giveUp("the gateway is shutting down"));
  }

  private ToolReply fly(TimedSend send, ToolInvocation invocation) {
    flights.add(send);
    try {
      return send.run(invocation, timeout, lateWaits);
    } finally {
      flights.remove(send);
    }
  }
}
