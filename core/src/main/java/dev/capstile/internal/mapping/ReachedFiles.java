package dev.capstile.internal.mapping;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Call;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.rules.CapabilityText;
import dev.capstile.internal.scope.file.GitIndex;
import dev.capstile.internal.scope.file.OwnFiles;
import dev.capstile.internal.scope.file.ResolvedPath;
import dev.capstile.internal.source.Origin;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Files that a tool reads or writes without needing {@code fs.read} or {@code fs.write} for them.
 * No allow has to give them, but a deny or an ask binds the call.
 */
public final class ReachedFiles {
  /** What a tool reaches in a folder. */
  public enum Content {
    /** The files that are there now. */
    ON_DISK,
    /** The files that git tracks there. */
    TRACKED,
    /** The files that ripgrep would search: those there now that no .gitignore leaves out. */
    SEARCHED,
    /** Any file that could be there, or once was. */
    ANY;

    /** How a mapping spells it. */
    public String code() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final NeedTemplate need;
  private final NeedScopeTemplate files;
  private final Content content;
  private final @Nullable String matching;

  public ReachedFiles(NeedSpec spec, Content content) {
    this(spec, content, null);
  }

  /**
   * Checks that the need is on {@code file:}.
   *
   * @param matching the argument in which a search takes a glob for the files to look at
   */
  public ReachedFiles(NeedSpec spec, Content content, @Nullable String matching) {
    this.matching = matching;
    Origin origin = spec.origin();
    if (!CapabilityText.parse(spec.cap(), origin).scope().startsWith("file:")) {
      throw origin.error("reaches takes files, like fs.read on file:{+path}");
    }
    this.need = NeedTemplate.parse(spec);
    this.files = requireNonNull(need.scope());
    this.content = content;
  }

  Stream<List<String>> argumentPaths() {
    return need.argumentPaths();
  }

  void addTo(RestrictedNeeds found, Call call, TemplateFiller filler) throws Refusal {
    if (!found.anyOnFiles(need.name()) || !need.appliesTo(call)) {
      return;
    }
    for (ResolvedResource target : filler.fill(files)) {
      String glob =
          matching != null && call.args().get(matching) instanceof String text ? text : "";
      found.addFile(need.name(), target, content, matching == null ? null : glob);
    }
  }

  /** Whether any of Capstile's own files is among them. True if that cannot be told. */
  boolean includesAny(OwnFiles own, Call call, TemplateFiller filler) {
    try {
      return need.appliesTo(call)
          && filler.fill(files).stream()
              .anyMatch(it -> includesAny(own, requireNonNull(it.file())));
    } catch (Refusal unclear) {
      return true;
    }
  }

  private boolean includesAny(OwnFiles own, ResolvedPath place) {
    if (own.contains(place.resource()) || !own.liesUnder(place.resource())) {
      return own.contains(place.resource());
    }
    return content != Content.TRACKED
        || GitIndex.files(place.path())
            .map(
                tracked ->
                    tracked.stream()
                        .map(file -> place.below(file).resource())
                        .anyMatch(file -> own.contains(file) || own.liesUnder(file)))
            .orElse(true);
  }
}
