package dev.capstile.app.cli.common;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.internal.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.Map;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

final class TerminalTest {
  private static String printed(Consumer<Terminal> printing) {
    var both = new ByteArrayOutputStream();
    var terminal = new Terminal(InputStream.nullInputStream(), both, both);
    printing.accept(terminal);
    terminal.flush();
    return both.toString(UTF_8);
  }

  @Test
  void controlAndInvisibleCharactersAreSpeltOut() {
    String hidden = new String(new int[] {0x1b, 0x9b, 0x202e, 0x200b, 0x3164, 0xe0041, '\n'}, 0, 7);
    String shown = "\\u001b\\u009b\\u202e\\u200b\\u3164\\udb40\\udc41\\n\n";

    assertThat(printed(terminal -> terminal.println(hidden))).isEqualTo(shown);
    assertThat(printed(terminal -> terminal.note(hidden))).isEqualTo(shown);
    assertThat(printed(terminal -> terminal.print(new TextTable(hidden)))).isEqualTo(shown);
  }

  @Test
  void ordinaryTextOfAnyScriptIsLeftAlone() {
    String text = "naïve 日本語 שלום 🙂 $1 C:\\dir";

    assertThat(printed(terminal -> terminal.println(text))).isEqualTo(text + "\n");
  }

  @Test
  void textKeepsItsLinesAndTabsButCannotOverwriteALine() {
    assertThat(printed(terminal -> terminal.printText("a\tb\r\n\nsafe\rforged\n")))
        .isEqualTo("a\tb\n\nsafe\\rforged\n");
  }

  @Property(tries = 200, seed = "1")
  void escapedJsonIsTheSameJsonOnOneVisibleLine(@ForAll char[] units) {
    var value = Map.of("text", "\\" + new String(units));

    String line = printed(terminal -> terminal.printJson(value));

    assertThat(Json.parse(line)).isEqualTo(value);
    assertThat(line).matches("\\P{C}*\n");
  }

  @Test
  void columnsLineUpAcrossPieces() {
    var table = new TextTable("AGENT", "TOOL").row("reviewer", "read");

    String text =
        printed(
            terminal -> {
              terminal.print(table);
              terminal.print(table.row("bot", "write"));
            });

    assertThat(text).isEqualTo("AGENT     TOOL\nreviewer  read\nbot       write\n");
  }
}
