package dev.capstile.insight.console;

import static j2html.TagCreator.label;
import static j2html.TagCreator.text;

import dev.capstile.internal.store.CallQuery;
import dev.capstile.internal.store.Facet;
import dev.capstile.internal.text.Amounts;
import dev.capstile.internal.text.Instants;
import dev.capstile.service.web.WebRequest;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which calls an address asks for.
 *
 * @param parameters as they were given, without the blank ones
 * @param mistake what is wrong with the period; null if nothing is
 */
record CallFilter(Map<String, String> parameters, CallQuery query, @Nullable String mistake) {
  static final String SINCE = "since";
  static final String UNTIL = "until";

  private static final Pattern AGO = Pattern.compile("(?i)([\\d.]+\\h*\\p{Alpha}.*?)(?: ago)?");

  static CallFilter in(WebRequest request, Instant now) {
    Map<String, String> given = new LinkedHashMap<>();
    Map<Facet, String> values = new TreeMap<>();
    for (Facet facet : Facet.values()) {
      String value = request.parameter(name(facet)).strip();
      if (!value.isEmpty()) {
        given.put(name(facet), value);
        values.put(facet, value);
      }
    }
    given.putAll(Paging.given(request, SINCE, UNTIL));
    try {
      Instant since = time("From", given.get(SINCE), now);
      Instant until = time("Before", given.get(UNTIL), now);
      boolean empty = since != null && until != null && !since.isBefore(until);
      return new CallFilter(
          given,
          new CallQuery(values, since, until),
          empty
              ? "'From' must be earlier than 'Before'. A date means the start of that day."
              : null);
    } catch (IllegalArgumentException e) {
      return new CallFilter(given, new CallQuery(values, null, null), e.getMessage());
    }
  }

  /** The facet's name in an address. */
  static String name(Facet facet) {
    return facet.field() == null ? facet.name().toLowerCase(Locale.ROOT) : facet.field().jsonName();
  }

  /** The address of the page that lists exactly these calls. */
  static String address(CallQuery query) {
    Map<String, String> given = new LinkedHashMap<>();
    new TreeMap<>(query.values()).forEach((facet, value) -> given.put(name(facet), value));
    Optional.ofNullable(query.since()).ifPresent(since -> given.put(SINCE, since.toString()));
    Optional.ofNullable(query.until()).ifPresent(until -> given.put(UNTIL, until.toString()));
    return MenuSection.CALLS.with(given);
  }

  /** The console shows every time in UTC, so one with no offset is in UTC too. */
  private static @Nullable Instant time(String label, @Nullable String text, Instant now) {
    if (text == null) {
      return null;
    }
    try {
      Matcher ago = AGO.matcher(text);
      return ago.matches()
          ? now.minus(Amounts.duration(ago.group(1)))
          : Instants.parse(text.matches("[^ T]+[ T][\\d:.]+") ? text + "Z" : text);
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
      throw new IllegalArgumentException(
          "'"
              + label
              + "' takes a date such as 2027-01-31, a time such as 2027-01-31 09:00, or 2h for two hours ago.",
          e);
    }
  }
}
