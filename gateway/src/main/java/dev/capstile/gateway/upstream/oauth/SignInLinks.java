package dev.capstile.gateway.upstream.oauth;

import java.net.URI;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/**
 * An actor's sign-in through a link. Any step may reach any node.
 *
 * <p>The gate cannot tell who opens a link, so signing in there changes nothing yet. The browser
 * shows a code, and the tokens become the actor's only when a call bound to that actor brings it.
 * Someone who finishes another's link cannot make that call. Someone who gets another person to
 * finish their own link does not see the code.
 */
final class SignInLinks {
  /** What a link holds. It is encrypted into the link, so making one costs no commit. */
  record Link(String actor, long expiresAt) {}

  /** A sign-in whose person is at the issuer's pages. */
  record Visit(String actor, CodeFlow flow) {}

  /** A sign-in that waits for its actor to bring the code. */
  record Unconfirmed(String actor, String code) {}

  static final String START = "/oauth/start";
  static final String CALLBACK = "/oauth/callback";

  /** A person may read the agent's answer some time after the call. */
  private static final Duration LINK_TIME = Duration.ofHours(1);

  /** No two of these look alike. Twelve of them make 58 bits. */
  private static final String CODE_LETTERS = "ABCDEFGHJKMNPQRSTWXYZ23456789";

  private static final int CODE_LENGTH = 12;

  private final ServerSignIn server;
  private final SignInStore store;

  SignInLinks(ServerSignIn server) {
    this.server = server;
    this.store = server.store();
  }

  String create(String site, String actor) {
    var link = new Link(actor, store.now().plus(LINK_TIME).toEpochMilli());
    return site + START + "?link=" + tagged(store.cipher().seal(store.id("link"), link));
  }

  /** The server that a link or a {@code state} is for. */
  static String serverOf(String tagged) {
    return tagged.substring(0, Math.max(0, tagged.lastIndexOf('.')));
  }

  /** Begins a visit, and returns the issuer's address for it. */
  URI open(String site, String tagged) throws SignInException {
    Link link =
        store
            .cipher()
            .open(store.id("link"), tagged.substring(tagged.lastIndexOf('.') + 1), Link.class)
            .filter(found -> found.expiresAt() > store.now().toEpochMilli())
            .orElseThrow(SignInLinks::expired);
    CodeFlow begun = server.account(link.actor()).begin(URI.create(site + CALLBACK), true);
    var flow =
        new CodeFlow(begun.terms(), begun.redirect(), tagged(begun.state()), begun.verifier());
    var visit = new Visit(link.actor(), flow);
    store
        .journal()
        .run(commit -> store.put(commit, store.id("visit", flow.state()), visit, CodeFlow.TIME));
    return flow.address();
  }

  /** Ends a visit, which can be done once, and keeps its tokens apart until they are confirmed. */
  Unconfirmed finish(Function<String, String> parameter) throws SignInException {
    String id = store.id("visit", parameter.apply("state"));
    Visit visit =
        store
            .find(id, Visit.class)
            .flatMap(_ -> store.journal().commit(commit -> store.take(commit, id, Visit.class)))
            .orElseThrow(SignInLinks::expired);
    HeldTokens tokens = server.account(visit.actor()).finish(visit.flow(), parameter);
    String code = newCode();
    store
        .journal()
        .run(commit -> store.put(commit, unconfirmed(visit.actor(), code), tokens, CodeFlow.TIME));
    return new Unconfirmed(visit.actor(), code);
  }

  /** Whether this actor had a sign-in waiting under this code. It is then theirs. */
  boolean confirm(String actor, String code) {
    return store
        .journal()
        .commit(
            commit -> {
              Optional<HeldTokens> tokens =
                  store.take(commit, unconfirmed(actor, code), HeldTokens.class);
              tokens.ifPresent(held -> server.save(commit, actor, actor, held));
              return tokens.isPresent();
            });
  }

  static SignInException expired() {
    return new SignInException("this link has expired or is not whole; ask your agent for another");
  }

  private String unconfirmed(String actor, String code) {
    return store.id(
        "unconfirmed", actor, code.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", ""));
  }

  private String tagged(String value) {
    return server.settings().server() + "." + value;
  }

  private static String newCode() {
    var code = new StringBuilder();
    new SecureRandom()
        .ints(CODE_LENGTH, 0, CODE_LETTERS.length())
        .forEach(i -> code.append(CODE_LETTERS.charAt(i)));
    return code.toString().replaceAll("(.{4})(?!$)", "$1-");
  }
}
