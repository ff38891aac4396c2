package dev.capstile.bench.load;

import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;

/** What takes the load. */
interface ServerUnderLoad {
  ServerProcess server();

  /** Its own processor time so far, without that of the tool behind it. */
  default Duration cpu() {
    return server().cpu(false);
  }

  default Map<String, String> headers() {
    return Map.of();
  }

  /** Text that each right answer holds. A proxy passes on what the tool said. */
  default String expected(CallKind calls) {
    return "\"pong\"";
  }

  /** Learns that so many calls were answered rightly. */
  default void answered(CallKind calls, long count) {}

  /** Fails unless its own record agrees with what it was told of. */
  default void checkRecord() throws SQLException {}
}
