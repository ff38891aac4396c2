package dev.capstile.app.cli.common;

import dev.capstile.app.wiring.Installation;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.store.Store;
import dev.capstile.service.token.CredentialOperations;
import java.util.function.Function;

/** The person who runs a command. */
public final class LocalUser {
  private LocalUser() {}

  /** Their name in the audit: the OS user. */
  public static String name() {
    return System.getProperty("user.name");
  }

  /** The same person, as the operator who takes an action. */
  public static Operator operator(OperatorActions operations) {
    return operations.localUser(name());
  }

  /** The same person as the keeper of tokens and keys, which is anyone who can open the ledger. */
  public static Operator admin() {
    return new Operator(name());
  }

  /** Opens the ledger, runs {@code work} on its operations, and closes it. */
  public static <T> T operate(Installation installation, Function<OperatorActions, T> work) {
    try (Store store = installation.openStore()) {
      return work.apply(new OperatorActions(store, installation.file()::writes));
    }
  }

  /** As {@link #operate}, for tokens and keys. */
  public static <T> T manageCredentials(
      Installation installation, Function<CredentialOperations, T> work) {
    try (Store store = installation.openStore()) {
      return work.apply(new CredentialOperations(store.journal()));
    }
  }
}
