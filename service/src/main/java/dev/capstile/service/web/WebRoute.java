package dev.capstile.service.web;

import dev.capstile.internal.call.Refusal;

/**
 * One method at one path. The door checks {@code Host} and {@code Origin} first; who is asking is
 * the handler's to check.
 *
 * @param path such as {@code /calls/{id}}
 */
public record WebRoute(String method, String path, Handler handler) {

  /** The path of the route that answers a browser at an address which has no page. */
  public static final String NO_ROUTE = "(no route)";

  /** Answers a request, or throws the refusal that the door is to answer with. */
  public interface Handler {
    /** May block. The door runs only a few at once. */
    WebResponse handle(WebRequest request) throws Refusal;
  }

  /** A route that reads. */
  public static WebRoute get(String path, Handler handler) {
    return new WebRoute("GET", path, handler);
  }

  /** A route that takes a form. */
  public static WebRoute post(String path, Handler handler) {
    return new WebRoute("POST", path, handler);
  }
}
