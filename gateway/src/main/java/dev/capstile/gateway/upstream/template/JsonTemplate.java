package dev.capstile.gateway.upstream.template;

import dev.capstile.call.Call;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.config.YamlNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A JSON value whose strings are templates. One that is a lone slot keeps its value's type. */
public final class JsonTemplate {
  private final Part root;
  private final Set<String> arguments = new HashSet<>();
  private final List<TemplateSlot> textSlots = new ArrayList<>();
  private final List<TemplateSlot> valueSlots = new ArrayList<>();
  private final StringBuilder settings = new StringBuilder();

  /** Gives the values that take its place: usually one, but see {@link TextTemplate#fill}. */
  private interface Part {
    List<? extends @Nullable Object> fill(Call call) throws Refusal;
  }

  /** Parses a node of any shape. */
  public JsonTemplate(YamlNode node) {
    root = single(node);
  }

  /** The top-level arguments that it reads. */
  public Set<String> arguments() {
    return Collections.unmodifiableSet(arguments);
  }

  /** The slots that are part of a longer text. */
  public Stream<TemplateSlot> textSlots() {
    return textSlots.stream();
  }

  /** The slots that stand alone. */
  public Stream<TemplateSlot> valueSlots() {
    return valueSlots.stream();
  }

  /** Its fixed texts as {@code key=value} words, among which a credential may be. */
  public String settings() {
    return settings.toString();
  }

  /** The value for this call; null if all of it is left out. */
  public @Nullable Object fill(Call call) throws Refusal {
    List<? extends @Nullable Object> values = root.fill(call);
    return values.isEmpty() ? null : values.getFirst();
  }

  /** A part for a place with room for one value. */
  private Part single(YamlNode node) {
    if (node.json() instanceof String
        && new TextTemplate(node).slots().stream().anyMatch(TemplateSlot::each)) {
      throw node.origin().error("{a[]} belongs in a list; elsewhere {a} stands for the whole list");
    }
    return part(node);
  }

  private Part part(YamlNode node) {
    Object json = node.json();
    return switch (json) {
      case Map<?, ?> _ -> object(node);
      case List<?> _ -> list(node);
      case String _ -> text(new TextTemplate(node));
      case null, default -> _ -> Collections.singletonList(json);
    };
  }

  private Part object(YamlNode node) {
    Map<String, Part> members = new LinkedHashMap<>();
    node.entries()
        .forEach(
            (key, child) -> {
              // YAML reads an unquoted {a} as a map, which would be sent as it stands.
              if (child.json() == null && node.entries().size() == 1) {
                throw child
                    .origin()
                    .error("a placeholder needs quotes, as in \"{a}\"; YAML read this as a map");
              }
              if (child.json() instanceof String text) {
                settings.append(key).append('=').append(text).append(' ');
              }
              members.put(key, single(child));
            });
    return call -> {
      Map<String, @Nullable Object> object = new LinkedHashMap<>();
      for (var member : members.entrySet()) {
        member.getValue().fill(call).forEach(value -> object.put(member.getKey(), value));
      }
      return List.of(object);
    };
  }

  private Part list(YamlNode node) {
    List<Part> items = node.list().stream().map(this::part).toList();
    return call -> {
      List<@Nullable Object> list = new ArrayList<>();
      for (Part item : items) {
        list.addAll(item.fill(call));
      }
      return List.of(list);
    };
  }

  private Part text(TextTemplate template) {
    template.arguments().forEach(arguments::add);
    if (!template.literals().equals(List.of("", ""))) {
      textSlots.addAll(template.slots());
      return call -> template.fill(call, TextTemplate.Escape.NONE);
    }
    TemplateSlot slot = template.slots().getFirst();
    valueSlots.add(slot);
    return call -> {
      Object value = slot.value(call);
      if (value == null && slot.optional()) {
        return List.of();
      }
      if (!slot.each()) {
        return Collections.singletonList(value);
      }
      if (value instanceof List<?> elements) {
        return elements;
      }
      throw slot.invalid("it must be a list");
    };
  }
}
