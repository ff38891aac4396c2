package dev.capstile.insight.console;

import static j2html.TagCreator.del;
import static j2html.TagCreator.each;
import static j2html.TagCreator.ins;
import static j2html.TagCreator.pre;
import static j2html.TagCreator.span;

import dev.capstile.internal.approvals.ApprovalDetails;
import dev.capstile.internal.approvals.ReplacedFile;
import dev.capstile.internal.json.Json;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a request would do to a file, as a diff.
 *
 * @param source a sentence on where the diff comes from
 * @param arguments those that the diff stands for
 * @param fromPreview whether the diff is all of the tool's preview
 */
record ProposedChange(
    List<String> lines, String source, Set<String> arguments, boolean fromPreview) {
  private static final Pattern HUNK = Pattern.compile("(?m)^@@ -\\d+(,\\d+)? \\+\\d+(,\\d+)? @@");

  /** What a tool puts around its diff. */
  private static final Pattern WRAPPING = Pattern.compile("`{3,}(diff)?|={10,}|Index: .*|");

  /** The two lines above the first change. The request's resources name the file. */
  private static final Pattern FILE_NAMES =
      Pattern.compile("\\A(?:[`=I].*\\n){0,3}--- .*\\n\\+\\+\\+ .*\\n");

  /** The names under which editing tools take the old and the new text. */
  private static final Map<String, String> EDIT =
      new TreeMap<>(Map.of("oldText", "newText", "old_string", "new_string", "old_str", "new_str"));

  private static final String EDITS = "edits";

  /** The tool's own word comes first, then the file's, and the agent's last. */
  static Optional<ProposedChange> in(ApprovalDetails request) {
    return previewed(request)
        .or(() -> overwritten(request))
        .or(() -> edited(request.args()))
        .or(() -> patched(request.args()));
  }

  DomContent card() {
    long added = lines.stream().filter(line -> line.startsWith("+")).count();
    long removed = lines.stream().filter(line -> line.startsWith("-")).count();
    return Html.card(
        "Change",
        Html.aside(
            Html.counted(added, "line")
                + " added, "
                + Html.number(removed)
                + " removed. "
                + source),
        lines.isEmpty()
            ? Html.empty("The text stays as it is.")
            : pre(each(lines, ProposedChange::line)).withClass("diff"));
  }

  private static DomContent line(String line) {
    DomContent shown = Html.readable(line + "\n", "\n\t");
    if (line.startsWith("+")) {
      return ins(shown);
    }
    return line.startsWith("-")
        ? del(shown)
        : span(shown).withCondClass(line.startsWith("@@"), "quiet");
  }

  private static Optional<ProposedChange> previewed(ApprovalDetails request) {
    if (request.preview() == null || request.previewFailed()) {
      return Optional.empty();
    }
    return Optional.of(request.previewLines().collect(Collectors.joining()))
        .filter(text -> HUNK.matcher(text).find())
        .map(
            text ->
                new ProposedChange(
                    Stream.of(FILE_NAMES.matcher(text).replaceFirst("").split("\n"))
                        .filter(WRAPPING.asMatchPredicate().negate())
                        .toList(),
                    "From the tool's own preview.",
                    Set.of(EDITS),
                    true));
  }

  private static Optional<ProposedChange> overwritten(ApprovalDetails request) {
    ReplacedFile file = request.replaced();
    if (file == null
        || file.text() == null
        || !(request.args().get(ReplacedFile.CONTENT) instanceof String content)) {
      return Optional.empty();
    }
    return Optional.of(
        new ProposedChange(
            LineDiff.between(file.text(), content),
            "Compared with the file as it was when this was requested.",
            Set.of(ReplacedFile.CONTENT),
            false));
  }

  private static Optional<ProposedChange> edited(Map<String, @Nullable Object> args) {
    List<?> edits = args.get(EDITS) instanceof List<?> list ? list : List.of(args);
    List<String> lines = new ArrayList<>();
    Set<String> shown = new HashSet<>();
    boolean onlyTexts = true;
    for (Object each : edits) {
      Map<String, @Nullable Object> edit = Json.asObject(each);
      Map.Entry<String, String> names =
          EDIT.entrySet().stream()
              .filter(
                  pair ->
                      edit.get(pair.getKey()) instanceof String
                          && edit.get(pair.getValue()) instanceof String)
              .findFirst()
              .orElse(null);
      if (names == null) {
        return Optional.empty();
      }
      // Where an edit lies in the file is not known, so its lines have no numbers.
      lines.add("@@");
      LineDiff.between(
              String.valueOf(edit.get(names.getKey())), String.valueOf(edit.get(names.getValue())))
          .stream()
          .dropWhile(line -> line.startsWith("@@"))
          .forEach(line -> lines.add(line.startsWith("@@") ? "@@" : line));
      shown.addAll(List.of(names.getKey(), names.getValue()));
      onlyTexts &= edit.size() == 2;
    }
    if (args.get(EDITS) instanceof List<?>) {
      // An edit may say more than its two texts, such as that it replaces every match.
      shown = onlyTexts ? Set.of(EDITS) : Set.of();
    }
    return edits.isEmpty()
        ? Optional.empty()
        : Optional.of(new ProposedChange(lines, "Made from the arguments.", shown, false));
  }

  private static Optional<ProposedChange> patched(Map<String, @Nullable Object> args) {
    return args.entrySet().stream()
        .filter(arg -> arg.getValue() instanceof String text && text.startsWith("*** Begin Patch"))
        .findFirst()
        .map(
            arg ->
                new ProposedChange(
                    List.of(String.valueOf(arg.getValue()).split("\n")),
                    "The patch in the arguments.",
                    Set.of(arg.getKey()),
                    false));
  }
}
