package dev.capstile.insight.console;

import static j2html.TagCreator.a;
import static j2html.TagCreator.div;

import dev.capstile.internal.store.PageMarker;
import dev.capstile.service.web.WebRequest;
import j2html.tags.DomContent;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Carries the position in a list of calls from one page to the next. */
final class Paging {
  static final int SIZE = 50;

  private static final String BEFORE = "before";

  private Paging() {}

  /** Null for the newest calls, which is also where a damaged address leads. */
  static @Nullable PageMarker before(WebRequest request) {
    return PageMarker.parse(request.parameter(BEFORE)).orElse(null);
  }

  static DomContent links(
      MenuSection section,
      Map<String, String> query,
      @Nullable PageMarker before,
      @Nullable PageMarker next) {
    var links = div().withClass("paging");
    if (before != null) {
      links.with(a("Newest").withHref(section.with(query)));
    }
    if (next != null) {
      Map<String, String> older = new LinkedHashMap<>(query);
      older.put(BEFORE, next.text());
      links.with(a("Older").withHref(section.with(older)).withRel("next"));
    }
    return links;
  }
}
