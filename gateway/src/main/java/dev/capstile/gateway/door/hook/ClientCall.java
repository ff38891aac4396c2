package dev.capstile.gateway.door.hook;

import dev.capstile.call.Call;
import dev.capstile.call.Reason;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.contract.PatchHeaders;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.scope.file.FileTypes;
import dev.capstile.internal.scope.file.PathResolver;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A use of a client's tool as a call of the gate. It has the client's arguments, plus some that are
 * worked out here for the client's profile to read, such as the files that a patch writes.
 *
 * @param folder where its relative paths start
 */
public record ClientCall(Call call, Path folder) {
  static final String PATCH = "apply_patch";

  /** Codex runs a line of exactly this form as its patch tool, with no shell. */
  private static final Pattern PATCH_LINE =
      Pattern.compile(
          "apply_patch <<(['\"])(\\w+)\\1\\n(\\*{3} Begin Patch\\n.*\\n)\\2\\n?", Pattern.DOTALL);

  private static final Pattern PATCH_HEADER =
      Pattern.compile("(?sU)\\s*+(\\*{3} (?:Add|Update|Delete|Move) .*)");
  private static final Pattern UNCLEAR_PATH = Pattern.compile("(?U): *+~|->|[\\s&&[^ ]]");
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{(!\\\\]");
  private static final Pattern SPACE = Pattern.compile("(?U)[\\s\\uFEFF]+");

  /** Gemini CLI decodes or drops these, so it would open another file than the one checked. */
  private static final Pattern REWRITTEN_PATH =
      Pattern.compile("^[@~]|^file:|%\\p{XDigit}{2}|^\\s|\\s$");

  public static ClientCall of(HookEvent event, Path project) throws Refusal {
    ObjectNode args = JsonTrees.shallowCopy(event.json().path("tool_input"));
    Path folder = event.folder().orElse(project);
    String tool = event.tool();
    if (event.client() == HookClient.GEMINI && !event.json().has("mcp_context")) {
      refuseRewrittenPaths(tool, args, folder);
    }
    if (event.client() == HookClient.CODEX && tool.equals("Bash") && unwrapPatch(args)) {
      tool = PATCH;
    }
    switch (tool) {
      case "Bash", "Monitor" -> addFolder(args, folder, project);
      case "run_shell_command" -> {
        folder = resolve(folder, text(args, "dir_path"));
        addFolder(args, folder, project);
      }
      case PATCH -> addPatchedFiles(args);
      case "Grep" -> addGlobOfType(args);
      case "Glob" -> addListed(args, text(args, "path"), List.of(text(args, "pattern")));
      case "glob" -> addListed(args, text(args, "dir_path"), List.of(text(args, "pattern")));
      case "read_many_files" -> addListed(args, "", texts(args.path("include")));
      case "grep_search", "search_file_content" ->
          args.put(
              "glob",
              args.path("no_ignore").asBoolean(false) ? "*" : text(args, "include_pattern"));
      case "web_fetch" -> addUrls(args);
      default -> {}
    }
    return new ClientCall(Call.of(tool, JsonTrees.toMap(args)), folder);
  }

  /**
   * Adds the command's folder if that is not the project, and drops its description. A model
   * rewords the description on each retry, and the retry would then not match its approval.
   */
  private static void addFolder(ObjectNode args, Path folder, Path project) throws Refusal {
    args.remove(List.of("description", "folder"));
    if (!resolve(folder, "").equals(project)) {
      args.put("folder", folder.toString());
    }
  }

  /** A glob wins over a type. A type that is not known here narrows nothing. */
  private static void addGlobOfType(ObjectNode args) {
    if (text(args, "glob").isEmpty()) {
      FileTypes.glob(text(args, "type")).ifPresent(glob -> args.put("glob", glob));
    }
  }

  private static boolean unwrapPatch(ObjectNode args) {
    Matcher line = PATCH_LINE.matcher(text(args, "command"));
    if (!line.matches() || line.group(3).lines().anyMatch(line.group(2)::equals)) {
      return false;
    }
    args.put("command", line.group(3));
    return true;
  }

  private static void addPatchedFiles(ObjectNode args) throws Refusal {
    // Codex takes a header with any white space around it.
    List<String> lines =
        Stream.of(text(args, "command").split("\n", -1))
            .map(PATCH_HEADER::matcher)
            .filter(Matcher::matches)
            .map(header -> header.group(1).strip())
            .toList();
    PatchHeaders headers = PatchHeaders.of(String.join("\n", lines));
    List<String> files = headers.files();
    if (files.isEmpty() || lines.stream().anyMatch(UNCLEAR_PATH.asPredicate())) {
      throw invalid("the patch must name its files by plain paths");
    }
    args.set("written", Json.tree(files));
    args.set("read", Json.tree(headers.moves() ? files : List.of()));
  }

  /** For each glob, the folder or file that its literal start names. */
  private static void addListed(ObjectNode args, String base, List<String> globs) throws Refusal {
    ArrayNode listed = args.putArray("listed");
    for (String glob : globs) {
      Matcher wildcard = WILDCARD.matcher(glob);
      String start =
          wildcard.find() ? glob.substring(0, glob.lastIndexOf('/', wildcard.start()) + 1) : glob;
      if (glob.substring(start.length()).matches("(?s).*(\\.\\.|[{,(|][/~]).*")) {
        throw invalid("the pattern may lead out of its folder; name that folder itself");
      }
      boolean absolute = start.startsWith("/") || start.startsWith("~");
      listed.add(absolute ? start : (base.isEmpty() ? "." : base) + "/" + start);
    }
  }

  /** Gemini CLI fetches each word of the prompt that holds {@code ://}. */
  private static void addUrls(ObjectNode args) {
    ArrayNode urls = args.putArray("urls");
    SPACE
        .splitAsStream(text(args, "prompt"))
        .filter(word -> word.contains("://"))
        .forEach(urls::add);
    if (args.has("url")) {
      urls.add(args.path("url"));
    }
  }

  private static void refuseRewrittenPaths(String tool, ObjectNode args, Path folder)
      throws Refusal {
    List<String> paths = new ArrayList<>(texts(args.path("include")));
    paths.addAll(List.of(text(args, "file_path"), text(args, "dir_path")));
    if (paths.stream().anyMatch(path -> REWRITTEN_PATH.matcher(path).find())) {
      throw invalid("give a plain path: no leading @, ~ or file:, and no %-escape");
    }
    String file = text(args, "file_path");
    if (tool.equals("replace")
        && !file.startsWith("/")
        && !text(args, "old_string").isEmpty()
        && Files.notExists(resolve(folder, file))) {
      throw invalid("no file has this path, and the tool would guess one; give the absolute path");
    }
  }

  private static Path resolve(Path folder, String path) throws Refusal {
    try {
      return PathResolver.resolve(folder, path).path();
    } catch (IllegalArgumentException e) {
      throw invalid(String.valueOf(e.getMessage()));
    }
  }

  private static String text(JsonNode args, String name) {
    return args.path(name).stringValue("");
  }

  private static List<String> texts(JsonNode list) {
    return list.valueStream().map(item -> item.stringValue("")).toList();
  }

  private static Refusal invalid(String why) {
    return new Refusal(Reason.INVALID_ARGUMENTS, why);
  }
}
