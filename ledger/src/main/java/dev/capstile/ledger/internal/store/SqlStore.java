package dev.capstile.ledger.internal.store;

import dev.capstile.audit.AuditEntry;
import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.store.AlertReader;
import dev.capstile.internal.store.ArchiveResult;
import dev.capstile.internal.store.AuditCursor;
import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.AuditReader;
import dev.capstile.internal.store.GrantReader;
import dev.capstile.internal.store.OperatorCredentialReader;
import dev.capstile.internal.store.ProgressListener;
import dev.capstile.internal.store.SessionReader;
import dev.capstile.internal.store.SignInReader;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.SuspensionReader;
import dev.capstile.internal.store.TokenReader;
import dev.capstile.internal.store.Verification;
import dev.capstile.ledger.internal.journal.GroupCommit;
import dev.capstile.ledger.internal.retention.Pruner;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * An open ledger, in any database.
 *
 * @param release frees what the readers hold
 */
public record SqlStore(
    GroupCommit journal, Readers readers, JsonHash hash, List<Path> files, Runnable release)
    implements Store {
  @Override
  public boolean isClosed() {
    return journal.isClosed();
  }

  @Override
  public Clock clock() {
    return journal.clock();
  }

  @Override
  public AuditReader audit() {
    return readers.audit();
  }

  @Override
  public TokenReader tokens() {
    return readers.tokens();
  }

  @Override
  public OperatorCredentialReader operatorCredentials() {
    return readers.operatorCredentials();
  }

  @Override
  public SuspensionReader suspensions() {
    return readers.suspensions;
  }

  @Override
  public GrantReader grants() {
    return readers.grants();
  }

  @Override
  public SignInReader signIns() {
    return readers.signIns();
  }

  @Override
  public SessionReader sessions() {
    return readers.sessions();
  }

  @Override
  public AlertReader alerts() {
    return readers.alerts();
  }

  @Override
  public void summarize(BooleanSupplier goOn) {
    readers.unsummarized.summarize(journal::runSql, goOn);
  }

  @Override
  public ArchiveResult prune(Path archive, String by, boolean alerting, ProgressListener progress) {
    return new Pruner(readers.searches, journal, progress).prune(archive, by, alerting);
  }

  @Override
  public void forEachCall(Consumer<? super AuditEntry> reader) {
    audit().calls(AuditFilter.ALL).forEach(AuditCursor.START, reader);
  }

  @Override
  public Optional<String> findTampering() {
    return audit().verify(List.of()) instanceof Verification.Tampered tampered
        ? Optional.of(tampered.message())
        : Optional.empty();
  }

  @Override
  public void close() {
    try {
      journal.close();
    } finally {
      release.run();
    }
  }
}
