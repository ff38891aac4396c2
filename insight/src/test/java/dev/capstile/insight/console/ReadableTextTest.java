package dev.capstile.insight.console;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReadableTextTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "نمی\u200cخواهد",
        "کتاب\u200cها\u200cی",
        "क्\u200dष",
        "അവന്\u200d വന്നു",
        "👨\u200d👩\u200d👧",
        "👩🏽\u200d💻",
        "❤\ufe0f\u200d🔥",
        "⚠\ufe0f",
        "1\ufe0f\u20e3"
      })
  void whatAScriptOrAnEmojiNeedsStays(String text) {
    assertThat(ReadableText.line(text)).isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "pay\u200cpal",
        "1\u200d000",
        "1\ufe0f",
        "a\u202eb",
        "ن\u200c\u200cم",
        "ن\u200f1",
        "❤\ufe0f\ufe0f",
        "🏴\udb40\udc68\udb40\udc69\udb40\udc7f",
        "\ud800"
      })
  void whatCouldHideOrReorderIsSpeltOut(String text) {
    assertThat(ReadableText.line(text)).contains("\\u");
  }
}
