package dev.capstile.insight.console;

import static j2html.TagCreator.p;

import dev.capstile.service.web.WebRequest;
import dev.capstile.service.web.WebResponse;
import j2html.tags.DomContent;
import java.util.Optional;
import java.util.stream.Stream;

/** The result of a form. The address carries only its name, so no link can put words on a page. */
enum Notice {
  APPROVED("Approved. The call runs once: now if its caller waits, or else on a retry.", true),
  REJECTED("Rejected. Its retries are blocked.", true),
  NOT_WAITING("Nothing was changed: the request has expired, or someone else answered it.", false),
  HAPPENED("Recorded that it happened. A retry will not run the tool.", true),
  DID_NOT_HAPPEN("Recorded that it did not happen. A retry will run the tool.", true),
  STILL_RUNNING("Nothing was changed: the call is still running.", false),
  NOT_UNKNOWN("Nothing was changed: the call is settled, or a later one took its place.", false),
  NO_ANSWER("Nothing was changed: the form gave no answer.", false);

  private static final String PARAMETER = "notice";

  private final String words;
  private final boolean done;

  Notice(String words, boolean done) {
    this.words = words;
    this.done = done;
  }

  static Optional<Notice> in(WebRequest request) {
    return Stream.of(values())
        .filter(notice -> notice.name().equals(request.parameter(PARAMETER)))
        .findFirst();
  }

  /** Sends the browser to a page that shows this. */
  WebResponse at(MenuSection section) {
    return PageLayout.redirect(section.with(PARAMETER, name()));
  }

  DomContent html() {
    return p(words)
        .withClass(done ? "notice o-success" : "notice o-pending")
        .attr("role", "status");
  }
}
