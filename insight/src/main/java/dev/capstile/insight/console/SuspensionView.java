package dev.capstile.insight.console;

import static j2html.TagCreator.each;
import static j2html.TagCreator.input;
import static j2html.TagCreator.label;
import static j2html.TagCreator.p;
import static j2html.TagCreator.text;
import static java.util.Objects.requireNonNullElse;

import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.store.OperatorRole;
import dev.capstile.internal.store.Suspension;
import dev.capstile.internal.text.FieldText;
import j2html.tags.DomContent;
import java.util.List;
import java.util.stream.Stream;

/** One agent's suspensions, and the forms with which an admin makes and lifts them. */
record SuspensionView(String agentId, List<Suspension> all, Operator operator) {
  static final String ACTOR = "actorId";

  DomContent banners() {
    return Html.all(
        own()
            .map(
                one ->
                    Html.banner(
                        "unknown",
                        Html.signed("Suspended", one.created().by(), one.created().at(), one.why()),
                        p(
                            one.actorId() == null
                                ? text("All its calls are blocked.")
                                : each(
                                    text("Its calls for "),
                                    Html.prose(one.actorId()),
                                    text(" are blocked."))),
                        operator.has(OperatorRole.ADMIN)
                            ? Html.post(
                                MenuSection.AGENTS.item(agentId),
                                input()
                                    .withType("hidden")
                                    .withName(ACTOR)
                                    .withValue(requireNonNullElse(one.actorId(), "")),
                                OperatorChoice.answer("Resume", false))
                            : each())));
  }

  DomContent form() {
    if (!operator.has(OperatorRole.ADMIN) || own().anyMatch(one -> one.actorId() == null)) {
      return each();
    }
    return Html.card(
        "Stop this agent",
        OperatorChoice.form(
            MenuSection.AGENTS.item(agentId),
            label(
                text("Only for this actor (optional)"),
                input()
                    .withName(ACTOR)
                    .attr("maxlength", FieldText.MAX_LENGTH)
                    .attr("autocapitalize", "none")),
            OperatorChoice.whyField("Reason (optional)"),
            OperatorChoice.answer("Suspend", true)));
  }

  private Stream<Suspension> own() {
    return all.stream().filter(one -> one.agentId().equals(agentId));
  }
}
