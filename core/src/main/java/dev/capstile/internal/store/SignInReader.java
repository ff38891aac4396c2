package dev.capstile.internal.store;

import java.util.List;
import java.util.Optional;

/** Reads the sign-ins to servers. Any method may throw {@link StoreException}. */
public interface SignInReader {
  /** The row, even if it has expired. */
  Optional<SignInRow> byId(String id);

  /** The rows of this server, in a fixed order. */
  List<SignInRow> ofServer(String server);
}
