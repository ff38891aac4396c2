package dev.capstile.gateway.upstream.command;

import dev.capstile.call.Call;
import dev.capstile.call.Reason;
import dev.capstile.gateway.process.Confinement;
import dev.capstile.gateway.process.LaunchCommand;
import dev.capstile.gateway.process.Redactor;
import dev.capstile.gateway.upstream.declared.PreparedRequest;
import dev.capstile.gateway.upstream.declared.RequestFactory;
import dev.capstile.gateway.upstream.declared.ToolKind;
import dev.capstile.gateway.upstream.setting.SecretSettings;
import dev.capstile.gateway.upstream.template.JsonTemplate;
import dev.capstile.gateway.upstream.template.TemplateSlot;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.call.Traceparent;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.mapping.PreviewArguments;
import dev.capstile.internal.mapping.SentArguments;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A server whose tools each run a program. */
public final class CommandServer implements ToolKind {
  /** The keys that this kind adds to a server's entry. */
  public static final List<String> SERVER_KEYS = List.of("env");

  private final Path configFolder;
  private final Path workingFolder;
  private final Map<String, String> env;
  private final SecretSettings secrets;
  private final @Nullable Confinement sandbox;

  /** Reads the {@link #SERVER_KEYS}. */
  public CommandServer(
      YamlNode server, Path configFolder, SecretSettings secrets, @Nullable Confinement sandbox) {
    this.sandbox = sandbox;
    this.configFolder = configFolder;
    // A relative path must mean to the program what it meant to the needs.
    this.workingFolder = server.find("root").map(YamlNode::path).orElse(configFolder);
    this.env = secrets.variables(server);
    this.secrets = secrets;
  }

  @Override
  public List<String> toolKeys() {
    return List.of("run", "stdin");
  }

  @Override
  public RequestFactory read(YamlNode tool, @Nullable PreviewArguments preview) {
    var argv = new CommandTemplate(tool.require("run"), configFolder);
    JsonTemplate stdin = tool.find("stdin").map(JsonTemplate::new).orElse(null);
    Set<String> templated = new HashSet<>(argv.arguments().toList());
    if (stdin != null) {
      templated.addAll(stdin.arguments());
    }
    var sent = new SentArguments(templated, false);
    ToolKind.requireSwitch(tool, preview, sent);
    Redactor redactor =
        secrets.redactor(argv.settings() + " " + (stdin == null ? "" : stdin.settings()));
    return new RequestFactory() {
      @Override
      public SentArguments sent() {
        return sent;
      }

      @Override
      public Stream<TemplateSlot> textSlots() {
        return Stream.concat(argv.slots(), stdin == null ? Stream.empty() : stdin.textSlots());
      }

      @Override
      public Stream<TemplateSlot> valueSlots() {
        return stdin == null ? Stream.empty() : stdin.valueSlots();
      }

      @Override
      public PreparedRequest prepare(Call call, Traceparent span) throws Refusal {
        var launch =
            new LaunchCommand(
                argv.program(),
                argv.fill(call),
                environment(call, span),
                workingFolder,
                List.of(),
                sandbox);
        return new CommandExecution(call.toolName(), launch, input(stdin, call), redactor);
      }
    };
  }

  private static String input(@Nullable JsonTemplate stdin, Call call) throws Refusal {
    return switch (stdin == null ? null : stdin.fill(call)) {
      case null -> "";
      case String text -> text;
      case Object value -> Json.write(value);
    };
  }

  private Map<String, String> environment(Call call, Traceparent span) throws Refusal {
    Map<String, String> all = new HashMap<>(env);
    for (var field : call.fields().entrySet()) {
      if (!CommandTemplate.canCarry(field.getValue())) {
        throw new Refusal(
            Reason.INVALID_ARGUMENTS,
            field.getKey().jsonName() + ": " + CommandTemplate.CANNOT_CARRY);
      }
      all.put("CAPSTILE_" + field.getKey().name(), field.getValue());
    }
    all.put("TRACEPARENT", span.text());
    all.put("CAPSTILE_TOOL_NAME", call.toolName());
    all.put("CAPSTILE_DRY_RUN", String.valueOf(call.dryRun()));
    return all;
  }
}
