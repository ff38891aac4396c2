package dev.capstile.insight.console;

import static j2html.TagCreator.each;

import j2html.tags.DomContent;

/**
 * What one page shows, without the layout around it.
 *
 * @param lead a sentence under the title
 */
record Page(int status, String title, String lead, DomContent content) {

  static Page of(String title, String lead, DomContent... content) {
    return new Page(200, title, lead, each(content));
  }

  static Page missing(String title, String why) {
    return new Page(404, title, why, each());
  }
}
