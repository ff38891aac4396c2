package dev.capstile.insight.alert;

import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import javax.net.ssl.SSLException;

/** Makes one attempt at a webhook. It follows no redirect, and reads no answer's body. */
public final class WebhookSender implements AutoCloseable {
  /** The shorter end of what Standard Webhooks recommends. */
  static final Duration TIMEOUT = Duration.ofSeconds(15);

  private static final int GONE = 410;

  /**
   * Why an alert was not delivered.
   *
   * @param cause in our own words, since the receiver's and an exception's may quote the URL
   * @param last whether the receiver wants no more attempts
   * @param retryAfter the least that it asks us to wait
   */
  public record DeliveryFailure(String cause, boolean last, Duration retryAfter) {}

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** Empty if the webhook took the alert. */
  public Optional<DeliveryFailure> send(Webhook webhook, String id, Alert alert)
      throws InterruptedException {
    byte[] body = webhook.format.body(alert);
    long now = Instant.now().getEpochSecond();
    HttpRequest.Builder request =
        HttpRequest.newBuilder(webhook.url)
            .timeout(TIMEOUT)
            .header("Content-Type", "application/json")
            .header("User-Agent", "capstile")
            .header("webhook-id", id)
            .header("webhook-timestamp", Long.toString(now))
            .POST(HttpRequest.BodyPublishers.ofByteArray(body));
    if (webhook.signer.hasKey()) {
      request.header("webhook-signature", webhook.signer.sign(id, now, body));
    }
    try {
      HttpResponse<InputStream> response =
          client.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
      response.body().close();
      int status = response.statusCode();
      return status / 100 == 2
          ? Optional.empty()
          : Optional.of(
              new DeliveryFailure("it answered " + status, status == GONE, retryAfter(response)));
    } catch (IOException | IllegalArgumentException e) {
      return Optional.of(new DeliveryFailure(cause(e), false, Duration.ZERO));
    }
  }

  @Override
  public void close() {
    client.shutdownNow();
  }

  private static Duration retryAfter(HttpResponse<?> response) {
    return response
        .headers()
        .firstValue("Retry-After")
        .filter(seconds -> seconds.matches("\\d{1,5}"))
        .map(seconds -> Duration.ofSeconds(Long.parseLong(seconds)))
        .orElse(Duration.ZERO);
  }

  private static String cause(Exception failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof UnresolvedAddressException) {
        return "its host is not known";
      }
    }
    return switch (failure) {
      case HttpTimeoutException _ -> "no answer within " + TIMEOUT.toSeconds() + " s";
      case ConnectException _ -> "no connection could be made";
      case SSLException _ -> "TLS failed; is its certificate trusted?";
      default -> "the connection broke, or the answer was not HTTP";
    };
  }
}
