package dev.capstile.insight.console;

import static j2html.TagCreator.button;
import static j2html.TagCreator.each;
import static j2html.TagCreator.input;
import static j2html.TagCreator.label;
import static j2html.TagCreator.text;

import dev.capstile.internal.text.FieldText;
import dev.capstile.service.web.WebRequest;
import j2html.tags.DomContent;
import j2html.tags.specialized.ButtonTag;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An operator's yes or no, as a form sends it.
 *
 * @param why null if they gave no reason
 */
record OperatorChoice(boolean yes, @Nullable String why) {

  static Optional<OperatorChoice> in(WebRequest request) {
    String why = request.parameter("why").strip();
    return Optional.of(request.parameter("answer"))
        .filter(Set.of("yes", "no")::contains)
        .map(answer -> new OperatorChoice(answer.equals("yes"), why.isEmpty() ? null : why));
  }

  /** For the address of the page that says what came of it. No link can put words on a page. */
  Map<String, String> sent() {
    return Map.of("answer", yes ? "yes" : "no");
  }

  /** The form that asks for one. */
  static DomContent ask(String action, String whyLabel, String yes, String no) {
    return form(
        action, whyField(whyLabel), answer(yes, true).withClass("primary"), answer(no, false));
  }

  /** A form with text fields, and buttons that each give an {@link #answer}. */
  static DomContent form(String action, DomContent... content) {
    // Enter in a field presses a form's first button, and must not answer by accident.
    return Html.post(action, button().isDisabled().attr("hidden"), each(content))
        .withClass("choice");
  }

  static DomContent whyField(String words) {
    return label(
        text(words),
        input()
            .withName("why")
            .attr("dir", "auto")
            .attr("maxlength", FieldText.MAX_LENGTH)
            .attr("autocomplete", "off"));
  }

  static ButtonTag answer(String words, boolean yes) {
    return button(words).withName("answer").withValue(yes ? "yes" : "no");
  }
}
