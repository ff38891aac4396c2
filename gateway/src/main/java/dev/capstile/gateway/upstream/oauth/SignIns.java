package dev.capstile.gateway.upstream.oauth;

import static java.util.Objects.requireNonNull;

import dev.capstile.gateway.upstream.http.HttpService;
import dev.capstile.gateway.upstream.setting.HeldCredentials;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.text.ShellWords;
import dev.capstile.service.web.WebRoute;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the sign-ins of one gate share: its ledger, its address, and the renewals under way. */
public final class SignIns implements AutoCloseable {
  /** The gate's own tool at a {@code per_actor} server, before the server's prefix. */
  public static final String TOOL = "capstile_sign_in";

  private final Store ledger;
  private final String configFlag;
  private final ExecutorService renewals = Executors.newVirtualThreadPerTaskExecutor();
  private volatile @Nullable String site;

  /**
   * The ledger stays the caller's to close, after this.
   *
   * @param configFlag what a command needs after it to find the same configuration; may be empty
   */
  public SignIns(Store ledger, String configFlag) {
    this.ledger = ledger;
    this.configFlag = configFlag;
  }

  /** Says where browsers reach the gate's HTTP door. Until then no links are made. */
  public void linkTo(String origin) {
    site = origin;
  }

  /**
   * The sign-ins to this server. Their tokens are added to {@code credentials} as they are read.
   */
  public ServerSignIn of(OAuthSettings settings, HttpService service, HeldCredentials credentials) {
    return new ServerSignIn(this, settings, service, credentials);
  }

  /** The pages behind the links, for the servers that {@code byName} finds. */
  public List<WebRoute> routes(Function<String, Optional<ServerSignIn>> byName) {
    return new SignInPages(byName, () -> requireNonNull(site)).routes();
  }

  /** Waits for the renewals under way, since only their answers hold the next refresh tokens. */
  @Override
  public void close() {
    renewals.close();
  }

  Store ledger() {
    return ledger;
  }

  ExecutorService renewals() {
    return renewals;
  }

  @Nullable String site() {
    return site;
  }

  String command(String server, @Nullable String actor) {
    return "capstile login "
        + ShellWords.of(server)
        + (actor == null ? "" : " --actor " + ShellWords.of(actor))
        + configFlag;
  }
}
