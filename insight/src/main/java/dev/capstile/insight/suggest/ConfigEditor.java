package dev.capstile.insight.suggest;

import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.config.YamlLine;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.config.YamlScalars;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A configuration's text under edit. It changes whole lines, so all others keep their comments and
 * variables. A map or list in any other form than one entry to a line is first spelt that way.
 *
 * <p>The whole text is parsed again after each step, so each method makes its edit in many places
 * at once.
 */
final class ConfigEditor {
  private static final Pattern KEY_ALONE = Pattern.compile("[^#]*:(\\s+&\\S+)?(\\s+#.*)?\\s*");
  private static final Pattern REMARK = Pattern.compile("[\\]}](\\s+#.*)$");
  private static final String STEP = "  ";

  /**
   * A change to a list, which is made if it is missing.
   *
   * @param replaced by index, the items that take an item's place
   */
  record ListEdit(List<String> path, Map<Integer, List<String>> replaced, List<String> added) {}

  /** Replaces the lines from {@code start} up to {@code end}. */
  private record Splice(int start, int end, List<String> others) {}

  private final String lineEnd;
  private final List<Splice> splices = new ArrayList<>();
  private List<String> lines;
  private ConfigurationFile file;

  ConfigEditor(ConfigurationFile file) {
    this.file = file;
    this.lineEnd = file.text().contains("\r\n") ? "\r\n" : "\n";
    this.lines = file.text().lines().toList();
  }

  ConfigurationFile file() {
    return file;
  }

  /** The lines of the entry at each path. */
  List<String> textsOf(List<List<String>> paths) {
    unfoldParents(paths);
    return paths.stream()
        .map(path -> line(node(path)))
        .map(start -> String.join("\n", lines.subList(start, end(start))))
        .toList();
  }

  /** Rewrites entries without aliases or anchors. */
  void flatten(List<List<String>> paths) {
    unfoldParents(paths);
    for (List<String> path : paths) {
      int start = line(node(path));
      replace(
          start, end(start), List.of(indent(start) + YamlLine.under(path.getLast(), node(path))));
    }
    reread();
  }

  /** Takes entries out of their maps. */
  void remove(List<List<String>> paths) {
    unfoldParents(paths);
    for (List<String> path : paths) {
      int start = line(node(path));
      replace(start, end(start), List.of());
    }
    reread();
  }

  /** Puts a comment at the start of each map, in place of an earlier one with the same label. */
  void remark(String label, Map<List<String>, String> texts) {
    unfold(texts.keySet());
    texts.forEach(
        (path, text) -> {
          int start = line(node(path));
          boolean hasOne =
              start + 1 < lines.size() && lines.get(start + 1).strip().startsWith("# " + label);
          replace(
              start + 1,
              start + (hasOne ? 2 : 1),
              List.of(innerIndent(node(path)) + "# " + label + text));
        });
    reread();
  }

  /** Edits lists, of which no two are in the same map. */
  void editLists(List<ListEdit> all) {
    List<ListEdit> edits =
        all.stream().filter(edit -> !edit.replaced().isEmpty() || !edit.added().isEmpty()).toList();
    List<List<String>> paths = edits.stream().map(ListEdit::path).toList();
    unfoldParents(paths);
    for (List<String> path : paths) {
      YamlNode map = node(parent(path));
      if (map.find(path.getLast()).isEmpty()) {
        int end = end(line(map));
        replace(end, end, List.of(innerIndent(map) + path.getLast() + ":"));
      }
    }
    reread();
    unfold(paths);
    for (ListEdit edit : edits) {
      YamlNode list = node(edit.path());
      String dash = innerIndent(list) + "- ";
      int end = end(line(list));
      replace(end, end, edit.added().stream().map(dash::concat).toList());
      edit.replaced()
          .forEach(
              (index, items) -> {
                int start = line(list.list().get(index));
                replace(start, end(start), items.stream().map(dash::concat).toList());
              });
    }
    reread();
  }

  private void unfoldParents(List<List<String>> paths) {
    unfold(paths.stream().map(ConfigEditor::parent).collect(Collectors.toSet()));
  }

  /**
   * Makes sure that these maps or lists, and each above them, have their entries on lines of their
   * own. The paths are all of one length.
   */
  private void unfold(Collection<List<String>> paths) {
    if (paths.isEmpty()) {
      return;
    }
    if (paths.contains(List.<String>of())) {
      if (lines.get(line(file.root())).strip().replaceFirst("^---\\s*", "").startsWith("{")) {
        replace(line(file.root()), lines.size(), spelt(file.root(), ""));
      }
    } else {
      unfoldParents(List.copyOf(paths));
      paths.stream().filter(path -> !isUnfolded(node(path))).forEach(this::spellOut);
    }
    reread();
  }

  private void spellOut(List<String> path) {
    int start = line(node(path));
    int end = end(start);
    Matcher remark = REMARK.matcher(lines.get(end - 1));
    List<String> spelt = new ArrayList<>(spelt(node(path), indent(start) + STEP));
    spelt.addFirst(
        indent(start)
            + YamlScalars.key(path.getLast())
            + ":"
            + (remark.find() ? remark.group(1) : ""));
    replace(start, end, spelt);
  }

  private boolean isUnfolded(YamlNode node) {
    int start = line(node);
    int end = end(start);
    String inner = innerIndent(node);
    // Counted, since what a merge key brings in has no line here.
    long entryLines =
        lines.subList(start + 1, end).stream()
            .filter(text -> text.matches(inner + (node.isMap() ? "[^\\s#<{?-].*" : "- .*")))
            .count();
    return KEY_ALONE.matcher(lines.get(start)).matches()
        && entryLines == children(node).size()
        && children(node).stream()
            .map(ConfigEditor::line)
            .allMatch(at -> at > start && at < end && indent(at).equals(inner));
  }

  private static List<String> spelt(YamlNode node, String indent) {
    return node.isMap()
        ? node.entries().entrySet().stream()
            .map(entry -> indent + YamlLine.under(entry.getKey(), entry.getValue()))
            .toList()
        : node.list().stream().map(item -> indent + "- " + YamlLine.of(item)).toList();
  }

  /** The line after the last one of the entry or item that starts at {@code start}. */
  private int end(int start) {
    int depth = indent(start).length();
    String goesOn = lines.get(start).strip().startsWith("- ") ? "[\\]}].*" : "([\\]}]|- |-$).*";
    int end = start + 1;
    for (int at = end; at < lines.size(); at++) {
      String text = lines.get(at).strip();
      if (!text.isEmpty() && !text.startsWith("#")) {
        int own = indent(at).length();
        if (own < depth || (own == depth && !text.matches(goesOn))) {
          break;
        }
        end = at + 1;
      }
    }
    return end;
  }

  private String innerIndent(YamlNode node) {
    return children(node).stream()
        .findFirst()
        .map(first -> indent(line(first)))
        .orElse(indent(line(node)) + STEP);
  }

  private String indent(int line) {
    String text = lines.get(line);
    return text.substring(0, text.length() - text.stripLeading().length());
  }

  /** Takes effect at the next {@link #reread}, so that all line numbers hold until then. */
  private void replace(int start, int end, List<String> others) {
    splices.add(new Splice(start, end, others));
  }

  private void reread() {
    if (splices.isEmpty()) {
      return;
    }
    splices.sort(Comparator.comparingInt(Splice::start).thenComparingInt(Splice::end));
    List<String> edited = new ArrayList<>();
    int next = 0;
    for (Splice splice : splices) {
      if (splice.start() < next) {
        throw file.root().origin().error("two entries share their lines through an alias");
      }
      edited.addAll(lines.subList(next, splice.start()));
      edited.addAll(splice.others());
      next = splice.end();
    }
    edited.addAll(lines.subList(next, lines.size()));
    splices.clear();
    lines = edited;
    file = file.withText(String.join(lineEnd, lines) + lineEnd);
  }

  private YamlNode node(List<String> path) {
    return path.isEmpty() ? file.root() : node(parent(path)).require(path.getLast());
  }

  private static Collection<YamlNode> children(YamlNode node) {
    return node.isMap() ? node.entries().values() : node.list();
  }

  private static List<String> parent(List<String> path) {
    return path.subList(0, path.size() - 1);
  }

  private static int line(YamlNode node) {
    return node.origin().line() - 1;
  }
}
