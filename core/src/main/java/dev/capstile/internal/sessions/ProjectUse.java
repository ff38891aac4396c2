package dev.capstile.internal.sessions;

import dev.capstile.internal.mapping.ResolvedNeeds;
import dev.capstile.internal.rules.Need;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.file.PathResolver;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How far the files and commands of a coding agent's call reach beyond its project.
 *
 * @param untrusted whether it reads what a stranger could have written
 * @param outward the needs whose effect leaves the project
 * @param addresses where those go; empty unless that can be told for all of them
 */
record ProjectUse(boolean untrusted, List<Need> outward, List<String> addresses) {
  /** Claude Code's plans, and its copies of long results, which counted when their tools ran. */
  private static final Pattern AGENTS_NOTES =
      Pattern.compile(
          Pattern.quote(Resource.nfc(Path.of(PathResolver.expandHome("~/.claude")).toString()))
              + "/(?:plans|projects/[^/]+/[^/]+/tool-results)/.+");

  static ProjectUse of(ResolvedNeeds resolved, Path project) {
    List<Need> needs = new ArrayList<>(resolved.needs());
    resolved.mentioned().stream()
        .filter(need -> need.resource() != null && need.resource().type().equals(Resource.FILE))
        .forEach(needs::add);
    String folder = Resource.nfc(project.toString()).replaceFirst("/?$", "/");
    boolean untrusted = false;
    boolean allTold = true;
    List<Need> outward = new ArrayList<>();
    List<String> addresses = new ArrayList<>();
    for (Need need : needs) {
      CommandReach reach = reach(need, resolved.mentioned(), folder);
      untrusted |= reach.untrusted();
      if (reach.leaves()) {
        outward.add(need);
        addresses.addAll(reach.addresses());
        allTold &= !reach.addresses().isEmpty();
      }
    }
    return new ProjectUse(untrusted, outward, allTold ? addresses : List.of());
  }

  private static CommandReach reach(Need need, List<Need> mentioned, String project) {
    Resource resource = need.resource();
    if (need.kind().needsNoAllow()) {
      return CommandReach.LOCAL;
    }
    if (resource == null) {
      return CommandReach.UNKNOWN;
    }
    List<String> segments = resource.segments();
    return switch (resource.type()) {
      case Resource.COMMAND ->
          segments.indexOf(".") == 0
              ? relativeProgram(segments, mentioned)
              : CommandReach.of(withRelativeProgram(segments, project));
      case Resource.FILE -> {
        String path = "/" + String.join("/", segments);
        if ((path + "/").startsWith(project) || AGENTS_NOTES.matcher(path).matches()) {
          yield CommandReach.LOCAL;
        }
        yield need.name().equals("fs.read") ? CommandReach.READS : CommandReach.SENDS;
      }
      // A variable such as HTTPS_PROXY or GIT_SSH_COMMAND changes where a command goes.
      case Resource.ENV ->
          String.join("/", segments).matches("(?i).*(proxy|ssh|host|url|registry).*|G(IT|H)_.*")
              ? CommandReach.SENDS
              : CommandReach.LOCAL;
      default -> CommandReach.UNKNOWN;
    };
  }

  /**
   * A relative path is split into segments, which do not show where the arguments begin. But the
   * line also mentions the command by its program's name alone. If several fit, the widest counts.
   */
  private static CommandReach relativeProgram(List<String> segments, List<Need> mentioned) {
    return mentioned.stream()
        .flatMap(need -> Stream.ofNullable(need.resource()))
        .filter(resource -> resource.type().equals(Resource.COMMAND))
        .map(Resource::segments)
        .filter(byName -> endsWith(segments, byName))
        .map(byName -> BuildTools.reach(byName.getFirst(), byName.subList(1, byName.size())))
        .max(Comparator.comparing(CommandReach::leaves).thenComparing(CommandReach::untrusted))
        .orElse(CommandReach.UNKNOWN);
  }

  private static boolean endsWith(List<String> words, List<String> end) {
    return end.size() <= words.size()
        && words.subList(words.size() - end.size(), words.size()).equals(end);
  }

  private static List<String> withRelativeProgram(List<String> words, String project) {
    List<String> relative = new ArrayList<>(words);
    if (!words.isEmpty() && words.getFirst().startsWith(project)) {
      relative.set(0, "./" + words.getFirst().substring(project.length()));
    }
    return relative;
  }
}
