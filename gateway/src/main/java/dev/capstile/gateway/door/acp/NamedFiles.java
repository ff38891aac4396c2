package dev.capstile.gateway.door.acp;

import dev.capstile.gateway.contract.PatchHeaders;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/**
 * The files that a tool call names in its locations, its diffs and its input. ACP leaves the form
 * of the input to each agent, so members are recognised by their names.
 */
final class NamedFiles {
  // These three match a member's name in lower case, without _ and -.
  private static final Pattern PATH_KEY =
      Pattern.compile(
          "(abs|absolute|notebook|source|src|old|new|from|to|target|dest|destination|dst|move|output)?"
              + "((file|dir|directory|folder)(path|name)?|path)s?"
              + "|source|dest|destination|dst|(move|rename)(to|from)");
  private static final Pattern PATH_KEY_OF_A_MOVE =
      Pattern.compile("from|to|src|sources|targets?|(old|new)(name)?");
  private static final Pattern PATCH_KEY = Pattern.compile("patch(text)?|(unified)?diff|input");

  /** Hermes and opencode join the files of one patch into one path, with commas. */
  private static final Pattern SEPARATOR = Pattern.compile(",|\\n| -> ");

  /** Beside a file's whole content, a comma is part of its name unless it follows an extension. */
  private static final Pattern SEPARATOR_AFTER_EXTENSION = Pattern.compile("(?<=\\.\\w{1,8}),");

  /** No longer path can exist. The gate refuses one, so it need not be split. */
  private static final int MAX_PATH = 4096;

  private final Path folder;
  private final boolean isMove;

  /** Paths that are each one file, because they come from a patch or a list of its files. */
  private final Set<String> exact = new LinkedHashSet<>();

  /** Paths of which each may stand for several files. */
  private final Set<String> shown = new LinkedHashSet<>();

  private boolean hasContent;
  private boolean patchMoves;

  /** Reads a report. Relative paths start at {@code folder}. */
  NamedFiles(ToolCallReport report, Path folder) {
    this.folder = folder;
    isMove = report.kind().equals("move");
    read("", report.json().path("locations"));
    for (JsonNode diff : report.json().path("content")) {
      read("", diff);
      // Hermes shows a patch as the new text of its one diff.
      if (diff.path("newText").stringValue("").startsWith("*** Begin Patch")) {
        read("patch", diff.path("newText"));
      }
    }
    read("input", report.input());
  }

  /** Every path, once. */
  List<String> paths() {
    Set<String> paths = new LinkedHashSet<>();
    for (String path : shown) {
      List<String> parts = exact.contains(path) ? List.of(path) : split(path);
      if (exact.isEmpty() && path.length() <= MAX_PATH) {
        paths.add(path); // Nothing rules out that it is one file with a comma in its name.
      }
      paths.addAll(parts);
    }
    paths.addAll(exact);
    return List.copyOf(paths);
  }

  /** Whether the call moves a file, whatever kind the agent gave it. */
  boolean moves() {
    return isMove || patchMoves;
  }

  private void read(String name, JsonNode value) {
    String key = name.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "");
    if (key.equals("content") || key.equals("meta")) {
      hasContent |= value.isString();
    } else if (value.isArray()) {
      value.forEach(element -> read(name, element));
    } else if (value.isObject()) {
      readMembers(key, value);
    } else if (value.isString()) {
      readText(key, value.stringValue());
    }
  }

  private void readMembers(String key, JsonNode object) {
    // opencode lists a patch's files by absolute path. Its summary of them is relative to the
    // repository, which need not be the session's folder.
    boolean listsFiles = object.path("files").path(0).path("filePath").isString();
    for (var member : object.properties()) {
      String name = member.getKey();
      JsonNode value = member.getValue();
      if (key.equals("files") && name.equals("filePath") && value.isString()) {
        exact.add(value.stringValue());
      } else if (key.equals("changes") && value.isObject()) {
        exact.add(name); // Codex has a map from each path to its change.
      }
      if (!(listsFiles && name.equals("filepath") && summarises(value, object.path("files")))) {
        read(name, value);
      }
    }
  }

  private static boolean summarises(JsonNode summary, JsonNode files) {
    String rest = summary.stringValue("") + ", ";
    int at = 0;
    for (JsonNode file : files) {
      int end = rest.indexOf(", ", at);
      if (end < 0 || !file.path("filePath").stringValue("").endsWith(rest.substring(at, end))) {
        return false;
      }
      at = end + ", ".length();
    }
    return at == rest.length();
  }

  private void readText(String key, String text) {
    if (PATCH_KEY.matcher(key).matches()) {
      PatchHeaders patch = PatchHeaders.of(text);
      exact.addAll(patch.files());
      patchMoves |= patch.moves();
    } else if (PATH_KEY.matcher(key).matches()
        || (isMove && PATH_KEY_OF_A_MOVE.matcher(key).matches())) {
      // An empty member is one that was left out, unless it is the folder to search.
      if (!text.isEmpty() || key.equals("path")) {
        shown.add(text);
        patchMoves |= key.startsWith("move") || key.startsWith("rename");
      }
    }
  }

  /** The files in a joined path. A comma in the name of something that exists separates nothing. */
  private List<String> split(String joined) {
    List<String> parts = new ArrayList<>();
    Matcher separator = (hasContent ? SEPARATOR_AFTER_EXTENSION : SEPARATOR).matcher(joined);
    int start = 0;
    while (separator.find() && separator.start() - start <= MAX_PATH) {
      String rest = joined.substring(start, Math.min(joined.length(), separator.end() + MAX_PATH));
      int slash = rest.indexOf('/', separator.end() - start);
      if (!exists((slash < 0 ? rest : rest.substring(0, slash)).strip())) {
        parts.add(joined.substring(start, separator.start()));
        start = separator.end();
      }
    }
    parts.add(joined.substring(start));
    return start == 0
        ? parts
        : parts.stream().map(String::strip).filter(part -> !part.isEmpty()).toList();
  }

  private boolean exists(String path) {
    try {
      return Files.exists(folder.resolve(path));
    } catch (InvalidPathException e) {
      return false;
    }
  }
}
