package dev.capstile.gateway.upstream.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.call.Call;
import dev.capstile.gateway.upstream.template.TemplateSlot;
import dev.capstile.gateway.upstream.template.TextTemplate;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.config.YamlNode;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A command line in which an argument is only ever a value: never the program, or an option. */
final class CommandTemplate {
  static final String CANNOT_CARRY =
      "it holds a NUL, or a character that the gate's locale cannot pass to a program";

  /** Java passes a question mark for what this lacks, which is not what was checked. */
  private static final Charset NATIVE =
      Charset.forName(System.getProperty("sun.jnu.encoding"), UTF_8);

  /** Text after which a value would complete the name of an option. */
  private static final Pattern OPEN_OPTION = Pattern.compile("-|--[^=]*");

  private static final Pattern SHORT_OPTION = Pattern.compile("-\\w+");

  private final String program;
  private final List<TextTemplate> elements = new ArrayList<>();

  /** The elements that a {@code --} keeps from being read as options. */
  private final Set<TextTemplate> operands = new HashSet<>();

  CommandTemplate(YamlNode run, Path configFolder) {
    if (!(run.json() instanceof List<?> words) || words.isEmpty()) {
      throw run.origin().error("run is a list of words, like [git, log]; no shell splits a line");
    }
    List<YamlNode> nodes = run.list();
    program = program(nodes.getFirst(), configFolder);
    var finder = new ScriptFinder();
    finder.pass(program);
    boolean optionsEnded = false;
    for (YamlNode node : run.wordsAfter("").subList(1, nodes.size())) {
      var element = new TextTemplate(node);
      String start = element.literals().getFirst();
      if (element.slots().isEmpty()) {
        // Any other fixed word may name a program with options of its own, as after "sudo --".
        optionsEnded = start.equals("--") && !finder.scriptWasLast() && !lastMayVanish();
      } else if (finder.scriptIsNext()) {
        throw node.origin()
            .error(
                "a shell would run this argument as code; pass it after the script, and use \"$1\"");
      } else if (optionsEnded) {
        operands.add(element);
      } else if (OPEN_OPTION.matcher(start).matches()) {
        throw node.origin()
            .error("an argument would choose the option here; write it like --name={a}");
      }
      finder.pass(start);
      elements.add(element);
    }
  }

  /** Without its value, an option would take the next word for it, even a {@code --}. */
  private boolean lastMayVanish() {
    return !elements.isEmpty()
        && elements.getLast().literals().getFirst().isEmpty()
        && elements.getLast().slots().stream().anyMatch(slot -> slot.optional() || slot.each());
  }

  /** Whether a program would get this text unchanged. */
  static boolean canCarry(String text) {
    return text.indexOf('\0') < 0 && NATIVE.newEncoder().canEncode(text);
  }

  String program() {
    return program;
  }

  /** The top-level arguments that it reads. */
  Stream<String> arguments() {
    return elements.stream().flatMap(TextTemplate::arguments);
  }

  Stream<TemplateSlot> slots() {
    return elements.stream().flatMap(element -> element.slots().stream());
  }

  /** Its fixed text, in which a credential may be. */
  String settings() {
    return elements.stream()
        .map(element -> String.join("{}", element.literals()))
        .collect(Collectors.joining(" "));
  }

  /** The words after the program. */
  List<String> fill(Call call) throws Refusal {
    List<String> words = new ArrayList<>();
    for (TextTemplate element : elements) {
      for (String word : element.fill(call, CommandTemplate::carried)) {
        if (!operands.contains(element) && !element.slots().isEmpty()) {
          requireValue(element, word);
        }
        words.add(word);
      }
    }
    return words;
  }

  private static void requireValue(TextTemplate element, String word) throws Refusal {
    String start = element.literals().getFirst();
    if (start.isEmpty() && word.startsWith("-")) {
      throw element
          .slots()
          .getFirst()
          .invalid("it starts with '-', and would be read as an option");
    }
    if (word.equals(start) && SHORT_OPTION.matcher(start).matches()) {
      throw element
          .slots()
          .getFirst()
          .invalid("it is empty, so its option would take the next word");
    }
  }

  private static String carried(TemplateSlot slot, String text) throws Refusal {
    if (!canCarry(text)) {
      throw slot.invalid(CANNOT_CARRY);
    }
    return text;
  }

  private static String program(YamlNode node, Path configFolder) {
    String name = node.text();
    if (name.isBlank() || !new TextTemplate(node).slots().isEmpty()) {
      throw node.origin().error("run starts with the program, which no argument may choose");
    }
    if (name.startsWith("~/")) {
      return node.path().toString();
    }
    return name.contains("/") ? configFolder.toAbsolutePath().resolve(name).toString() : name;
  }
}
