package dev.capstile.app.client;

import dev.capstile.gateway.door.hook.HookClient;
import dev.capstile.internal.source.InvalidConfiguration;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Whether a client, with its settings as they are, would run the gate before each tool. */
public record HookStatus(ClientFiles files, Path config) {
  /** Why it would not; empty if it would. */
  public Optional<String> fault() {
    try {
      List<SettingsFile> holders = holders().toList();
      if (holders.isEmpty()) {
        return Optional.of(
            "neither %s nor %s has a hook that takes every tool to %s"
                .formatted(files.hooks(false), files.hooks(true), config));
      }
      return switchedOff().or(() -> untrusted(holders.getFirst()));
    } catch (InvalidConfiguration e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }

  /** The shell line that the client runs before each tool. Only for when there is no fault. */
  public String command() {
    return hookIn(holders().findFirst().orElseThrow()).orElseThrow().command();
  }

  private Stream<SettingsFile> holders() {
    Stream<Path> places =
        files.client() == HookClient.CODEX
            ? Stream.of(files.hooks(false), files.hooks(true))
            : files.settings().reversed().stream();
    return places.map(SettingsFile::read).filter(file -> hookIn(file).isPresent());
  }

  private Optional<HookEntries.Installed> hookIn(SettingsFile file) {
    return new HookEntries(files.client())
        .beforeEveryTool(file.root().path("hooks"))
        .filter(hook -> unquoted(hook.command()).contains(unquoted(" -c " + config + " ")));
  }

  private static String unquoted(String line) {
    return line.replaceAll("['\\\\]", "");
  }

  /** Of the files that set the client's switch, the last one counts. */
  private Optional<String> switchedOff() {
    String pointer =
        switch (files.client()) {
          case CLAUDE_CODE -> "/disableAllHooks";
          case CODEX -> "/features/hooks";
          case GEMINI -> "/hooksConfig/enabled";
        };
    boolean off = files.client() == HookClient.CLAUDE_CODE;
    Optional<String> fault = Optional.empty();
    for (Path path : files.settings()) {
      JsonNode settings = SettingsFile.read(path).root();
      if (settings.at("/hooksConfig/disabled").toString().contains("capstile")) {
        return Optional.of(path + " lists the hook in hooksConfig.disabled");
      }
      if (settings.at(pointer).isBoolean()) {
        fault =
            Optional.of(
                    "%s sets %s to %s".formatted(path, pointer.substring(1).replace('/', '.'), off))
                .filter(_ -> settings.at(pointer).booleanValue() == off);
      }
    }
    return fault;
  }

  private Optional<String> untrusted(SettingsFile holder) {
    boolean inProject = !holder.path().equals(files.hooks(true));
    return switch (files.client()) {
      case CLAUDE_CODE -> Optional.empty();
      case CODEX -> {
        SettingsFile settings = SettingsFile.read(files.servers(true));
        boolean trusted =
            CodexTrust.trusts(settings, holder.path(), hookIn(holder).orElseThrow())
                && (!inProject || CodexTrust.levelOf(settings, files.project()).equals("trusted"));
        yield Optional.of(settings.path() + " does not trust the hook or its project")
            .filter(_ -> !trusted);
      }
      case GEMINI -> {
        SettingsFile folders = SettingsFile.read(files.folder(true).resolve("trustedFolders.json"));
        String level = folders.root().path(files.project().toString()).asString("");
        yield Optional.of(folders.path() + " does not trust this project")
            .filter(_ -> inProject && level.equals("DO_NOT_TRUST"));
      }
    };
  }
}
