package dev.capstile.insight.console;

import static j2html.TagCreator.button;
import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.label;
import static j2html.TagCreator.option;
import static j2html.TagCreator.select;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.text;
import static j2html.TagCreator.time;

import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.AuditedNeed;
import dev.capstile.internal.store.CallQuery;
import dev.capstile.internal.store.Facet;
import dev.capstile.internal.text.Amounts;
import dev.capstile.internal.text.Instants;
import dev.capstile.service.web.WebRequest;
import j2html.tags.DomContent;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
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

  /** The facets that are always on the form. */
  private static final List<Facet> FIRST =
      List.of(Facet.AGENT, Facet.ACTOR, Facet.TOOL, Facet.RESOURCE);

  private static final List<Facet> MORE =
      List.of(
          Facet.REASON,
          Facet.DOOR,
          Facet.WORKSPACE,
          Facet.CAPABILITY,
          Facet.RUN,
          Facet.SESSION,
          Facet.TRACE);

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
    Stream.of(SINCE, UNTIL)
        .filter(name -> !request.parameter(name).isBlank())
        .forEach(name -> given.put(name, request.parameter(name).strip()));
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

  /** The values that a call has, of the facets on the form. */
  static Stream<String> values(Facet facet, AuditedCall call) {
    return switch (facet) {
      case AGENT -> Stream.of(call.agentId());
      case TOOL -> Stream.of(call.tool());
      case REASON -> Stream.ofNullable(call.reason());
      case DOOR -> Stream.of(call.call().door());
      case CAPABILITY -> call.needs().stream().map(AuditedNeed::name);
      case RESOURCE -> call.needs().stream().map(AuditedNeed::resource);
      default ->
          Stream.ofNullable(facet.field())
              .flatMap(field -> Stream.ofNullable(call.call().fields().get(field)));
    };
  }

  /** The form, which suggests the values of these calls until the script has fetched more. */
  DomContent form(String action, List<AuditedCall> shown) {
    // Links from other pages also search by facets that nobody would type.
    List<Facet> more =
        Stream.concat(
                MORE.stream(),
                query.values().keySet().stream()
                    .filter(facet -> facet != Facet.OUTCOME && !FIRST.contains(facet)))
            .distinct()
            .toList();
    String outcome = query.values().getOrDefault(Facet.OUTCOME, "");
    return Html.filter(
        action,
        each(FIRST, facet -> field(facet, shown)),
        label(
            text("Outcome"),
            select(
                    option("any").withValue(""),
                    each(
                        AuditedCall.OUTCOMES,
                        code -> option(code).withCondSelected(code.equalsIgnoreCase(outcome))))
                .withName(name(Facet.OUTCOME))),
        Html.field(
            "From",
            SINCE,
            parameters.getOrDefault(SINCE, ""),
            Stream.concat(Stream.of("1h", "24h", "7d", "30d"), days(shown))),
        Html.field("Before", UNTIL, parameters.getOrDefault(UNTIL, ""), days(shown)),
        button("Filter").withClass("primary"),
        details(summary("More filters"), div(each(more, facet -> field(facet, shown))))
            .withCondOpen(more.stream().anyMatch(query.values()::containsKey)));
  }

  /** Links to the same calls in other periods. */
  DomContent periods(String path) {
    return Html.tabs(
        "Period",
        Stream.of("Hour 1h", "Day 24h", "Week 7d", "Month 30d", "All ")
            .map(
                period -> {
                  String[] words = period.split(" ", -1);
                  Map<String, String> other = new LinkedHashMap<>(parameters);
                  other.remove(UNTIL);
                  other.compute(SINCE, (name, was) -> words[1].isEmpty() ? null : words[1]);
                  return Html.tab(
                      words[0], MenuSection.address(path, other), other.equals(parameters));
                }));
  }

  /** Its period, as the end of a sentence. */
  DomContent period() {
    return each(
        query.since() == null ? each() : each(text(" from "), Html.when(query.since())),
        query.until() == null ? each() : each(text(" before "), Html.when(query.until())));
  }

  private DomContent field(Facet facet, List<AuditedCall> shown) {
    String words =
        facet.name().charAt(0)
            + facet.name().substring(1).toLowerCase(Locale.ROOT).replace('_', ' ');
    return Html.field(
        words,
        name(facet),
        query.values().getOrDefault(facet, ""),
        shown.stream().flatMap(call -> values(facet, call)));
  }

  private static Stream<String> days(List<AuditedCall> calls) {
    return calls.stream().map(call -> call.time().atZone(ZoneOffset.UTC).toLocalDate().toString());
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
