package dev.capstile.internal.mapping;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.capstile.internal.rules.Need;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.file.PathResolver;
import dev.capstile.internal.scope.file.ResolvedPath;
import dev.capstile.internal.scope.shell.FileSelection;
import dev.capstile.internal.scope.shell.FolderEntry;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Holds the files that the commands of one shell line read in folders against the denies and asks
 * of {@code fs.read}. After a denied file it goes on, so that one refusal can name all that the
 * command must leave out.
 */
public final class FolderCheck {
  private static final String READ = "fs.read";

  /** Asking the rules about a file takes about as long as passing over this many. */
  private static final int COST_OF_A_VERDICT = 3;

  /** The same for finding where a link leads. */
  private static final int COST_OF_A_LINK = 20;

  /** A folder that the walk has come to. */
  private record Folder(FolderEntry entry, ResolvedPath place, @Nullable Folder parent) {
    boolean isWithin(Path path) {
      return place.path().equals(path) || (parent != null && parent.isWithin(path));
    }
  }

  private final CallerVerdicts verdicts;
  private final Set<Need> bound = new LinkedHashSet<>();
  private final Deque<Folder> waiting = new ArrayDeque<>();
  private final ExclusionAdvice advice = new ExclusionAdvice();

  /** For a slow disk, and for globs and ignore files that make each entry slow. */
  private final long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(10);

  /** The command that is refused. */
  private @Nullable FileSelection refused;

  /** How many more entries the line may look at, which takes a second or two. */
  private int left = 400_000;

  public FolderCheck(CallerVerdicts verdicts) {
    this.verdicts = verdicts;
  }

  /** The needs that are asked about, and the first that is denied. */
  public List<Need> restricted(List<ReadFolder> folders) {
    for (ReadFolder folder : folders) {
      FileSelection selection = folder.read().selection();
      Need top = RestrictedNeeds.one(READ, folder.place().resource());
      Need everything = reach(folder.place(), selection);
      if ((refused != null && !refused.equals(selection))
          || verdicts.inSearch(everything) == Verdict.ALLOW) {
        continue;
      }
      if (verdicts.of(top) == Verdict.DENY) {
        // The names in a denied folder are not to be given away.
        refused = null;
        return List.of(top);
      }
      if (!walk(folder) && denies(everything, selection)) {
        advice.tooLarge();
        break;
      }
    }
    return List.copyOf(bound);
  }

  /** How to get a refused command through; empty if none was refused for a file in its folders. */
  public String advice() {
    return refused == null ? "" : advice.text(refused.exclusion());
  }

  /** All that a command may come to from a folder. Links among packages lead to other packages. */
  private static Need reach(ResolvedPath folder, FileSelection selection) {
    Resource place = folder.resource();
    boolean leaves = selection.followsLinks() && !CallerVerdicts.isAmongPackages(place);
    return RestrictedNeeds.whole(READ, leaves ? RestrictedNeeds.ALL_FILES : place);
  }

  /** Returns false if there are too many entries. */
  private boolean walk(ReadFolder top) {
    FileSelection selection = top.read().selection();
    var start = new FolderEntry(top.read(), top.place().path(), "", true, false);
    waiting.clear();
    if (selection.takes().test(start)) {
      waiting.push(new Folder(start, top.place(), null));
    }
    while (!waiting.isEmpty()) {
      Folder folder = waiting.pop();
      int before = left;
      boolean whole = read(folder, selection);
      advice.count(folder.entry().below(), before - left);
      if (!whole) {
        return false;
      }
    }
    return true;
  }

  private boolean read(Folder folder, FileSelection selection) {
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder.entry().path())) {
      for (Path path : entries) {
        if (--left < 0 || System.nanoTime() - deadline > 0) {
          return false;
        }
        visit(folder, path, selection);
      }
    } catch (IOException | DirectoryIteratorException unreadable) {
      // The command finds nothing there either.
    }
    return true;
  }

  private void visit(Folder folder, Path path, FileSelection selection) {
    try {
      var kind = Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
      boolean isLink = kind.isSymbolicLink();
      Path name = path.getName(path.getNameCount() - 1);
      var entry =
          new FolderEntry(
              folder.entry().top(),
              path,
              folder.entry().below() + "/" + name,
              isLink ? Files.isDirectory(path) : kind.isDirectory(),
              isLink);
      if ((isLink && !selection.followsLinks()) || !selection.takes().test(entry)) {
        return;
      }
      left -= isLink ? COST_OF_A_LINK : 0;
      ResolvedPath named = folder.place().below(name);
      ResolvedPath real = isLink ? PathResolver.resolve(named.path(), "") : named;
      if (!entry.isFolder()) {
        check(folder, entry.name(), named, selection);
        if (isLink) {
          check(folder, entry.name(), real, selection);
        }
      } else if (!(isLink && folder.isWithin(real.path()))
          && verdictOf(reach(real, selection)) != Verdict.ALLOW) {
        waiting.push(new Folder(entry, real, folder));
      }
    } catch (IOException | IllegalArgumentException goneOrLoops) {
      // The command cannot open it either.
    }
  }

  private void check(Folder folder, String name, ResolvedPath file, FileSelection selection) {
    Need need = RestrictedNeeds.one(READ, file.resource());
    Verdict verdict = verdictOf(need);
    if (verdict == Verdict.ALLOW) {
      return;
    }
    Folder closed = verdict == Verdict.DENY ? outermostDenied(folder) : null;
    if (closed != null) {
      need = RestrictedNeeds.one(READ, closed.place().resource());
    }
    if (denies(need, selection)) {
      if (closed == null) {
        advice.addFile(name);
      } else {
        advice.addFolder(closed.entry().name());
      }
    }
  }

  /** A refusal names that folder, and nothing in it. */
  private @Nullable Folder outermostDenied(Folder folder) {
    Folder found = null;
    for (Folder each = folder; each != null; each = each.parent()) {
      if (verdictOf(RestrictedNeeds.one(READ, each.place().resource())) == Verdict.DENY) {
        found = each;
      }
    }
    return found;
  }

  private Verdict verdictOf(Need need) {
    left -= COST_OF_A_VERDICT;
    return verdicts.inSearch(need);
  }

  private boolean denies(Need need, FileSelection selection) {
    Verdict verdict = verdicts.of(need);
    if (refused == null) {
      bound.add(need);
      refused = verdict == Verdict.DENY ? selection : null;
    }
    return verdict == Verdict.DENY;
  }
}
