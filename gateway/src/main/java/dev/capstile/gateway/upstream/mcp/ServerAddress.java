package dev.capstile.gateway.upstream.mcp;

import dev.capstile.gateway.process.Redactor;
import dev.capstile.gateway.rpc.Transport;
import dev.capstile.gateway.upstream.oauth.Authorizer;
import dev.capstile.gateway.upstream.oauth.ServerSignIn;
import dev.capstile.gateway.upstream.oauth.SignIns;
import dev.capstile.gateway.upstream.setting.HeldCredentials;
import java.io.IOException;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** Where a server is. Two are equal if one connection can serve both. */
public sealed interface ServerAddress permits ProgramAddress, UrlAddress {
  /**
   * Makes a new way to the server, on which nothing has been said.
   *
   * @param schemas a tool's input schema by its own name; a missing node if it is not known
   */
  Link connect(Consumer<String> log, Function<String, JsonNode> schemas, Authorizer authorizer)
      throws IOException;

  /** The sign-ins to this server; empty if it cannot have any. */
  default Optional<ServerSignIn> signIn(SignIns signIns, HeldCredentials credentials) {
    return Optional.empty();
  }

  /** Masks the secrets that the server is given. */
  Redactor redactor();

  /** Whether a request that the server does not know may get no answer at all. */
  boolean mayStaySilent();

  /** One run of a process, or one session over HTTP. */
  interface Link extends AutoCloseable {
    Transport transport();

    boolean isOpen();

    /** Empty unless this is a process that has ended. */
    OptionalInt exitStatus();

    @Override
    void close();
  }
}
