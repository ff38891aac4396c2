package dev.capstile.insight.alert;

import dev.capstile.service.http.HttpAnswer;
import dev.capstile.service.http.OutboundHttp;
import dev.capstile.service.http.RequestFailure;
import dev.capstile.service.http.RoundTrip;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Makes one attempt at a webhook. It follows no redirect, and reads no answer's body. */
public final class WebhookSender {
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

  /** Empty if the webhook took the alert. */
  public Optional<DeliveryFailure> send(Webhook webhook, String id, Alert alert)
      throws InterruptedException {
    byte[] body = webhook.format.body(alert);
    long now = Instant.now().getEpochSecond();
    try (RoundTrip trip = OutboundHttp.SHARED.request("POST", webhook.url)) {
      trip.body("application/json", body)
          .header("webhook-id", id)
          .header("webhook-timestamp", Long.toString(now));
      if (webhook.signer.hasKey()) {
        trip.header("webhook-signature", webhook.signer.sign(id, now, body));
      }
      HttpAnswer response = trip.withoutRedirects().timeout(TIMEOUT).send();
      int status = response.status();
      return status / 100 == 2
          ? Optional.empty()
          : Optional.of(
              new DeliveryFailure("it answered " + status, status == GONE, retryAfter(response)));
    } catch (RequestFailure e) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      return Optional.of(new DeliveryFailure(e.reason(), false, Duration.ZERO));
    }
  }

  private static Duration retryAfter(HttpAnswer response) {
    return Optional.ofNullable(response.header("Retry-After"))
        .filter(seconds -> seconds.matches("\\d{1,5}"))
        .map(seconds -> Duration.ofSeconds(Long.parseLong(seconds)))
        .orElse(Duration.ZERO);
  }
}
