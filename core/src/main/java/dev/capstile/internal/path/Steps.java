package dev.capstile.internal.path;

import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Exchange;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.call.Request;
import dev.capstile.internal.claim.Leases;
import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.store.Journal;
import dev.capstile.internal.store.Store;
import java.time.Clock;
import java.util.Map;

/** The steps that work on a ledger, put together once for a harness. */
public final class Steps {
  public final Journal journal;
  public final JsonHash ledgerHash;
  public final Clock clock;
  public final Recorder recorder;
  public final Replays replays;
  public final Waits waits;
  public final Executions executions;
  public final Upkeep upkeep;
  public final Runs runs;
  public final Observers observers = new Observers();

  public Steps(Store store, Clock clock) {
    this.journal = store.journal();
    this.ledgerHash = store.hash();
    var leases = new Leases(journal);

    this.clock = clock;
    this.recorder = new Recorder(journal);
    this.replays = new Replays(leases);
    this.runs = new Runs(journal, clock);
    this.waits = new Waits(leases);
    this.executions = new Executions(journal, leases);
    this.upkeep = new Upkeep(journal, leases, clock);
  }

  /** Records and answers a call that a door could not read. */
  public Outcome refuse(
      Setup setup, Door door, Identity identity, String toolName, Refusal refusal) {
    var request =
        new Request(door, identity, Call.of(toolName, Map.of()), Map.of(), new Exchange());
    var passage = new Passage(request, setup, ledgerHash);
    return observers.tell(passage, recorder.answer(passage, refusal.toOutcome(passage.callId())));
  }
}
