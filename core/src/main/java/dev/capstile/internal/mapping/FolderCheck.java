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
 * Holds the files that the commands of one shell line read or change in folders against the denies
 * and asks. After a denied file it goes on, so that one refusal can name all that the command must
 * leave out.
 */
public final class FolderCheck {
  /** Asking the rules about a file takes about as long as passing over this many. */
  private static final int COST_OF_A_VERDICT = 3;

  /** The same for finding where a link leads. */
  private static final int COST_OF_A_LINK = 20;

  /** A folder that the walk has come to. */
  private record Folder(
      WalkedFolder top, FolderEntry entry, ResolvedPath place, @Nullable Folder parent) {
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

  /** The first folder of the command that is refused. */
  private @Nullable WalkedFolder refused;

  /** How many more entries the line may look at, which takes a second or two. */
  private int left = 400_000;

  public FolderCheck(CallerVerdicts verdicts) {
    this.verdicts = verdicts;
  }

  /** The needs that are asked about, and the first that is denied. */
  public List<Need> restricted(List<WalkedFolder> folders) {
    for (WalkedFolder folder : folders) {
      Need top = need(folder, folder.place());
      Need everything = reach(folder, folder.place());
      if ((refused != null && !refused.selection().equals(folder.selection()))
          || verdicts.inSearch(everything) == Verdict.ALLOW) {
        continue;
      }
      if (verdicts.of(top) == Verdict.DENY) {
        // The names in a denied folder are not to be given away.
        refused = null;
        return List.of(top);
      }
      if (!walk(folder) && denies(everything, folder)) {
        advice.tooLarge();
        break;
      }
    }
    return List.copyOf(bound);
  }

  /** How to get a refused command through; empty if none was refused for a file in its folders. */
  public String advice() {
    return refused == null ? "" : advice.text(refused);
  }

  private static Need need(WalkedFolder top, ResolvedPath file) {
    return RestrictedNeeds.one(top.capability(), file.resource());
  }

  /** All that a command may come to from a folder. Links among packages lead to other packages. */
  private static Need reach(WalkedFolder top, ResolvedPath folder) {
    Resource place = folder.resource();
    boolean leaves = top.selection().followsLinks() && !CallerVerdicts.isAmongPackages(place);
    return RestrictedNeeds.whole(top.capability(), leaves ? RestrictedNeeds.ALL_FILES : place);
  }

  /** Returns false if there are too many entries. */
  private boolean walk(WalkedFolder top) {
    var start = new FolderEntry(top.walk(), top.place().path(), "", true, false);
    waiting.clear();
    if (top.selection().takes().test(start)) {
      waiting.push(new Folder(top, start, top.place(), null));
    }
    while (!waiting.isEmpty()) {
      Folder folder = waiting.pop();
      int before = left;
      boolean whole = read(folder);
      advice.count(folder.entry().below(), before - left);
      if (!whole) {
        return false;
      }
    }
    return true;
  }

  private boolean read(Folder folder) {
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder.entry().path())) {
      for (Path path : entries) {
        if (--left < 0 || System.nanoTime() - deadline > 0) {
          return false;
        }
        visit(folder, path);
      }
    } catch (IOException | DirectoryIteratorException unreadable) {
      // The command finds nothing there either.
    }
    return true;
  }

  private void visit(Folder folder, Path path) {
    WalkedFolder top = folder.top();
    FileSelection selection = top.selection();
    try {
      var kind = Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
      boolean isLink = kind.isSymbolicLink();
      Path name = path.getName(path.getNameCount() - 1);
      var entry =
          new FolderEntry(
              top.walk(),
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
        check(folder, entry.name(), named);
        if (isLink) {
          check(folder, entry.name(), real);
        }
      } else if (!(isLink && folder.isWithin(real.path()))
          && verdictOf(reach(top, real)) != Verdict.ALLOW) {
        waiting.push(new Folder(top, entry, real, folder));
      }
    } catch (IOException | IllegalArgumentException goneOrLoops) {
      // The command cannot open it either.
    }
  }

  private void check(Folder folder, String name, ResolvedPath file) {
    Need need = need(folder.top(), file);
    Verdict verdict = verdictOf(need);
    if (verdict == Verdict.ALLOW) {
      return;
    }
    Folder closed = verdict == Verdict.DENY ? outermostDenied(folder) : null;
    if (closed != null) {
      need = need(folder.top(), closed.place());
    }
    if (denies(need, folder.top())) {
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
      if (verdictOf(need(folder.top(), each.place())) == Verdict.DENY) {
        found = each;
      }
    }
    return found;
  }

  private Verdict verdictOf(Need need) {
    left -= COST_OF_A_VERDICT;
    return verdicts.inSearch(need);
  }

  private boolean denies(Need need, WalkedFolder top) {
    Verdict verdict = verdicts.of(need);
    if (refused == null) {
      bound.add(need);
      refused = verdict == Verdict.DENY ? top : null;
    }
    return verdict == Verdict.DENY;
  }
}
