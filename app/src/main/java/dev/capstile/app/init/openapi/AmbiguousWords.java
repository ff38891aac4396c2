package dev.capstile.app.init.openapi;

import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/**
 * OpenAPI is written in YAML 1.2, but its parser reads YAML 1.1, where the country {@code NO} is
 * false and the time {@code 12:30} is 750.
 */
final class AmbiguousWords {
  private static final Pattern MISREAD =
      Pattern.compile("(?i)yes|no|on|off|0\\d++|\\d++(?:[:_]\\d++)++");

  private AmbiguousWords() {}

  /** The document with quotes around each such word. */
  static String quoted(String yaml) {
    LoadSettings settings =
        LoadSettings.builder()
            .setCodePointLimit(yaml.length() + 1)
            .setBufferSize(yaml.length() + 2)
            .build();
    int[] letters = yaml.codePoints().toArray(); // The parser's positions count these.
    var out = new StringBuilder();
    int copied = 0;
    try {
      for (Event event : new Parse(settings).parseString(yaml)) {
        if (event instanceof ScalarEvent word
            && word.isPlain()
            && MISREAD.matcher(word.getValue()).matches()) {
          int end = word.getEndMark().orElseThrow().getIndex();
          out.append(new String(letters, copied, end - word.getValue().length() - copied));
          out.append('"').append(word.getValue()).append('"');
          copied = end;
        }
      }
    } catch (YamlEngineException reportedByTheNextParser) {
      return yaml;
    }
    return out.append(new String(letters, copied, letters.length - copied)).toString();
  }
}
