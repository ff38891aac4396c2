package dev.capstile.service.web;

import java.util.LinkedHashMap;
import java.util.Map;

/** An answer in text. Unless its headers say otherwise, nobody may store it. */
public record WebResponse(
    int status, String contentType, String body, Map<String, String> headers) {

  /** With the status 200. */
  public static WebResponse ok(String contentType, String body) {
    return new WebResponse(200, contentType, body, Map.of());
  }

  /** This answer with one more header. */
  public WebResponse with(String name, String value) {
    Map<String, String> all = new LinkedHashMap<>(headers);
    all.put(name, value);
    return new WebResponse(status, contentType, body, all);
  }

  @Override
  public String toString() {
    return status + " " + contentType;
  }
}
