package dev.capstile.internal.store;

import dev.capstile.audit.Ledger;
import dev.capstile.internal.json.JsonHash;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Everything that an open {@link Ledger} can do. */
public interface Store extends Ledger {

  /** Whether {@link #close} has been called. */
  boolean isClosed();

  /** The way to write. */
  Journal journal();

  /** The ledger's clock, by which whatever it holds expires alike on every machine. */
  Clock clock();

  /** Hashes with the ledger's own key, which all processes that share the ledger have. */
  JsonHash hash();

  /** The way to read. */
  AuditReader audit();

  /** The tokens as last committed. Reading them waits for no commit. */
  TokenReader tokens();

  /** The operators' credentials as last committed. Reading them waits for no commit. */
  OperatorCredentialReader operatorCredentials();

  /** The suspended agents. Reading them waits for no commit. */
  SuspensionReader suspensions();

  /** The grants as last committed. Reading them waits for no commit. */
  GrantReader grants();

  /** The sign-ins to servers as last committed. Reading them waits for no commit. */
  SignInReader signIns();

  /** The sessions as last committed. Reading them waits for no commit. */
  SessionReader sessions();

  /** The alerts as last committed. Reading them waits for no commit. */
  AlertReader alerts();

  /** The files on this machine that hold the ledger, which no agent may reach. */
  List<Path> files();

  /**
   * Brings up to date the summaries that make {@link CallHistory} quick, for as long as {@code
   * goOn} holds. It reads beside the commits and adds a few rows for thousands of calls. With
   * nothing to do it takes milliseconds, and any number of processes may do it at once.
   */
  void summarize(BooleanSupplier goOn);

  /**
   * Verifies an archive against the ledger, records that its entries are pruned, and removes them
   * in short commits. If it is cut off, the ledger verifies, and the same call finishes the work.
   *
   * @param by who asks for it
   * @param alerting whether alerts are on, so that no entry may go before they have seen it
   */
  ArchiveResult prune(Path archive, String by, boolean alerting, ProgressListener progress);
}
