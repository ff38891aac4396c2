package dev.capstile.insight.console;

import static j2html.TagCreator.a;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;

import dev.capstile.internal.store.CallHistory;
import dev.capstile.internal.store.PageMarker;
import dev.capstile.service.web.WebRequest;
import j2html.tags.DomContent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Carries the position in a list of calls from one page to the next. */
final class Paging {
  static final int SIZE = 50;

  private static final String PAGE = "page";
  private static final String BEFORE = "before";

  private Paging() {}

  /** Null for the newest calls, which is also where a damaged address leads. */
  static @Nullable PageMarker before(WebRequest request) {
    return PageMarker.parse(request.parameter(BEFORE)).orElse(null);
  }

  static DomContent links(String path, Map<String, String> query, CallHistory.Found found) {
    Map<String, String> older = new LinkedHashMap<>(query);
    PageMarker next = found.next();
    if (next != null) {
      older.put(BEFORE, next.text());
    }
    return div(
            range(found.skipped(), found.calls().size(), found.total()),
            found.skipped() == 0 ? each() : a("Newest").withHref(MenuSection.address(path, query)),
            next == null
                ? each()
                : a("Older").withHref(MenuSection.address(path, older)).withRel("next"))
        .withClass("paging");
  }

  /** One page of a list that is all in memory, with the links to the others. */
  static <T> DomContent of(
      List<T> all,
      WebRequest request,
      MenuSection section,
      Map<String, String> query,
      Function<List<T>, DomContent> show) {
    int last = Math.max(1, Math.ceilDiv(all.size(), SIZE));
    String asked = request.parameter(PAGE);
    int page = asked.matches("\\d{1,9}") ? Math.clamp(Integer.parseInt(asked), 1, last) : 1;
    List<T> shown = all.subList((page - 1) * SIZE, Math.min(all.size(), page * SIZE));
    Function<Integer, String> address =
        number -> {
          Map<String, String> other = new LinkedHashMap<>(query);
          other.put(PAGE, number.toString());
          return section.with(other);
        };
    return each(
        show.apply(shown),
        div(
                range((page - 1L) * SIZE, shown.size(), all.size()),
                page == 1
                    ? each()
                    : a("Previous").withHref(address.apply(page - 1)).withRel("prev"),
                page == last ? each() : a("Next").withHref(address.apply(page + 1)).withRel("next"))
            .withClass("paging"));
  }

  /** The parameters of these names that are not blank. */
  static Map<String, String> given(WebRequest request, String... names) {
    Map<String, String> given = new LinkedHashMap<>();
    Stream.of(names)
        .filter(name -> !request.parameter(name).isBlank())
        .forEach(name -> given.put(name, request.parameter(name).strip()));
    return given;
  }

  private static DomContent range(long skipped, int shown, long total) {
    return shown == total || shown == 0
        ? each()
        : Html.quiet(
            Html.number(skipped + 1)
                + " to "
                + Html.number(skipped + shown)
                + " of "
                + Html.number(total));
  }
}
