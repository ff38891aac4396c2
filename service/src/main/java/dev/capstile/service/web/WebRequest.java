package dev.capstile.service.web;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A request that has arrived whole. */
public interface WebRequest {
  /** The client's IP address. */
  String peer();

  /** Whether clients reach the door over TLS, its own or a proxy's. */
  boolean isSecure();

  /** The token of its {@code Authorization} header. */
  @Nullable String bearer();

  /** The first header of this name. */
  Optional<String> header(String name);

  /** Every cookie of this name. */
  List<String> cookies(String name);

  /** A parameter of the path, or else of a POST's form or a GET's query; empty if it is absent. */
  String parameter(String name);

  /** The names in the address's query. */
  Set<String> queryNames();

  /** A POST's body; empty for a GET. */
  String body();

  /** The scheme, host and port at which the client reaches the door. */
  String origin();
}
