package dev.capstile.app.cli.pin;

import static java.util.stream.Collectors.toSet;

import dev.capstile.app.cli.common.DataCommand;
import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.LocalUser;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.app.cli.common.WaitLine;
import dev.capstile.app.wiring.Installation;
import dev.capstile.app.wiring.OfferedTools;
import dev.capstile.gateway.upstream.pin.LockFile;
import dev.capstile.gateway.upstream.pin.LockFileState;
import dev.capstile.gateway.upstream.pin.PinChange;
import dev.capstile.gateway.upstream.pin.PinReview;
import dev.capstile.gateway.upstream.pin.PinnedDefinitions;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code capstile pin}. */
@Command(
    name = "pin",
    description = {
      "Show and accept changes to the MCP tools, or record the tools in capstile.lock.",
      "Tools are pinned on first use. A changed or new one is blocked until it is accepted."
    },
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:the tools match their pins",
      "1:a server could not be asked",
      "2:bad usage or configuration, or a damaged lock file",
      "3:a difference is not accepted"
    })
public final class PinCommand extends DataCommand {
  @Option(
      names = "--accept",
      paramLabel = "ID",
      arity = "1..*",
      description = "Accept the differences that were shown with these ids.")
  List<String> ids = new ArrayList<>();

  @Option(names = "--accept-all", description = "Accept whatever differs now, seen or not.")
  boolean all;

  @Option(names = "--check", description = "Write nothing, and fail if there is no lock file.")
  boolean check;

  @Override
  public Integer call() throws IOException {
    if (Stream.of(!ids.isEmpty(), all, check).filter(given -> given).count() > 1) {
      throw new UsageError("give only one of --accept, --accept-all and --check");
    }
    Installation installation = config.load();
    LockFile file = installation.lockFile();
    PinnedDefinitions found = file.read().orElse(null);
    var offered =
        WaitLine.during(
            terminal, "waiting for the servers", () -> new OfferedTools(installation, found));
    PinReview review = offered.review();
    if (check) {
      int pinned = review.with(List.of()).size();
      return report(
          new PinView(file, found != null, pinned, List.of(), review.changes(), offered.outages()));
    }
    try (Store store = installation.openStore()) {
      review.consult(store.journal());
      List<PinChange> changes = review.changes();
      boolean ask = isAskable() && !changes.isEmpty();
      if (ask && !PinView.ask(terminal, changes)) {
        return ExitCode.BLOCKED;
      }
      List<PinChange> accepted = all || ask ? changes : named(changes);
      // Accepting a change creates no lock file, since with one every new server needs review.
      boolean create =
          found == null
              && file.isWritable()
              && (all || (ids.isEmpty() && review.changesOfConfigured().isEmpty()));
      boolean locked = found != null || create;
      PinnedDefinitions after = review.with(accepted);
      List<PinChange> shown = create ? withTheRest(accepted, after) : accepted;
      ChainEntry event = event(shown, locked ? after : LockFileState.WithoutLock.NONE);
      Runnable record = () -> review.accept(store.journal(), accepted, event);
      if (create || (found != null && !found.changesTo(after).isEmpty())) {
        file.replace(found == null ? PinnedDefinitions.EMPTY : found, after, record);
      } else if (!accepted.isEmpty()) {
        record.run();
      }
      List<PinChange> waiting = changes.stream().filter(it -> !accepted.contains(it)).toList();
      return report(new PinView(file, locked, after.size(), shown, waiting, offered.outages()));
    }
  }

  private boolean isAskable() {
    return !all && ids.isEmpty() && !json.enabled() && terminal.isWatched();
  }

  private int report(PinView view) {
    if (json.enabled()) {
      terminal.printJson(view.toJson());
    } else {
      view.print(terminal, all, config.toRepeat());
    }
    if (!view.waiting().isEmpty() || (check && !view.locked())) {
      return ExitCode.BLOCKED;
    }
    return view.outages().isEmpty() ? ExitCode.OK : ExitCode.ERROR;
  }

  /** A new lock file accepts everything else that it holds as new. */
  private static List<PinChange> withTheRest(List<PinChange> accepted, PinnedDefinitions created) {
    Set<String> named = accepted.stream().map(PinChange::tool).collect(toSet());
    return Stream.concat(
            accepted.stream(),
            PinnedDefinitions.EMPTY.changesTo(created).stream()
                .filter(it -> !named.contains(it.tool())))
        .toList();
  }

  private List<PinChange> named(List<PinChange> changes) {
    List<String> given = ids.stream().map(id -> id.strip().toLowerCase(Locale.ROOT)).toList();
    String ofAll = PinChange.idOf(changes);
    List<String> each = changes.stream().map(PinChange::id).toList();
    for (String id : given) {
      if (!id.equals(ofAll) && !each.contains(id)) {
        throw new UsageError(
            "no difference has the id %s now, so nothing is accepted; 'capstile pin' shows the ids"
                .formatted(id));
      }
    }
    return changes.stream().filter(it -> given.contains(ofAll) || given.contains(it.id())).toList();
  }

  private static ChainEntry event(List<PinChange> accepted, LockFileState after) {
    Map<String, Object> detail = new TreeMap<>();
    detail.put("lock", after.label());
    detail.put("tools", accepted.stream().map(PinView::summary).toList());
    return new ChainEntry.Event("pins_accepted", null, LocalUser.name(), detail);
  }
}
