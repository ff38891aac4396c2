package dev.capstile.gateway.upstream.oauth;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives the requests of one connection their access token. */
public interface Authorizer {
  /** For a server that the gate does not sign in to. */
  Authorizer NONE = () -> new Attempt() {};

  /** The tries of one request. */
  interface Attempt {
    /** The headers for the next try. This may wait while the token is renewed. */
    default Map<String, String> headers() throws SignInException, InterruptedException {
      return Map.of();
    }

    /**
     * Hears that the server turned the request away without running it.
     *
     * @param challenge the {@code WWW-Authenticate} header
     * @return true to try again with another token; false if the refusal is not about the sign-in
     */
    default boolean refused(int status, @Nullable String challenge)
        throws SignInException, InterruptedException {
      return false;
    }
  }

  Attempt attempt();

  /** Changes when somebody signs in or out, but not when a token is renewed. */
  default long version() {
    return 0;
  }
}
