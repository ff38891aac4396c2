package dev.capstile.gateway.upstream.template;

import dev.capstile.call.Call;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.config.YamlNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Literal text around slots. A value is put in once, and never read as a template itself. */
public final class TextTemplate {
  private static final Pattern TOKEN = Pattern.compile("\\{\\{|\\}\\}|\\{([^{}]*)\\}|[^{}]+|[{}]");

  /** The text before each slot, and then that after the last. */
  private final List<String> literals = new ArrayList<>(List.of(""));

  private final List<TemplateSlot> slots = new ArrayList<>();

  /** Makes a value fit for the place that it goes to, or refuses it. */
  @FunctionalInterface
  public interface Escape {
    /** For a place that takes any text. */
    Escape NONE = (_, text) -> text;

    /** What is sent for a slot's text. */
    String apply(TemplateSlot slot, String text) throws Refusal;
  }

  /** Parses the text of a node. */
  public TextTemplate(YamlNode node) {
    for (MatchResult token : TOKEN.matcher(node.text()).results().toList()) {
      if (token.group(1) != null) {
        slots.add(TemplateSlot.parse(token.group(1), node.origin()));
        literals.add("");
        continue;
      }
      String literal =
          switch (token.group()) {
            case "{", "}" ->
                throw node.origin().error("a brace has no partner; write a literal one twice");
            case "{{" -> "{";
            case "}}" -> "}";
            default -> token.group();
          };
      literals.add(literals.removeLast() + literal);
    }
    if (slots.size() > 1 && slots.stream().anyMatch(TemplateSlot::each)) {
      throw node.origin().error("a list such as {a[]} must be the only placeholder in its text");
    }
  }

  /** The slots, in order. */
  public List<TemplateSlot> slots() {
    return Collections.unmodifiableList(slots);
  }

  /** The text before each slot, and then that after the last. */
  public List<String> literals() {
    return Collections.unmodifiableList(literals);
  }

  /** The top-level arguments that it reads. */
  public Stream<String> arguments() {
    return slots.stream().filter(slot -> slot.field() == null).map(slot -> slot.keys().getFirst());
  }

  /** One text; but none if an optional value is absent, and one for each element of a list. */
  public List<String> fill(Call call, Escape escape) throws Refusal {
    var text = new StringBuilder(literals.getFirst());
    for (int i = 0; i < slots.size(); i++) {
      TemplateSlot slot = slots.get(i);
      Object value = slot.value(call);
      if (value == null && slot.optional()) {
        return List.of();
      }
      if (slot.each()) {
        return fillEach(slot, value, escape);
      }
      text.append(escape.apply(slot, slot.spell(value))).append(literals.get(i + 1));
    }
    return List.of(text.toString());
  }

  private List<String> fillEach(TemplateSlot slot, @Nullable Object value, Escape escape)
      throws Refusal {
    if (!(value instanceof List<?> elements)) {
      throw slot.invalid("it must be a list");
    }
    List<String> texts = new ArrayList<>();
    for (Object element : elements) {
      texts.add(literals.getFirst() + escape.apply(slot, slot.spell(element)) + literals.getLast());
    }
    return texts;
  }
}
