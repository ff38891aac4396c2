package dev.capstile.app.init;

import dev.capstile.internal.config.TextFiles;
import dev.capstile.internal.source.InvalidConfiguration;
import dev.capstile.internal.source.Origin;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An editor's {@code envFile}. Dialects differ on escapes, so a line that has one is not guessed.
 */
final class EnvFile {
  private static final Pattern LINE =
      Pattern.compile(
          "(?:export +)?([\\w.-]+) *= *(\"[^\"\\\\]*\"|'[^']*'|[^\"'#][^#]*?|)(?:\\s+#.*)?");

  private EnvFile() {}

  static Map<String, String> read(Path file) {
    Map<String, String> env = new LinkedHashMap<>();
    for (String line : textOf(file).lines().map(String::strip).toList()) {
      Matcher found = LINE.matcher(line);
      if (found.matches()) {
        env.put(found.group(1), found.group(2).replaceFirst("^([\"'])(.*)\\1$", "$2"));
      } else if (!line.isEmpty() && !line.startsWith("#")) {
        throw new ServerSkipped("its envFile has a line that is not a plain NAME=value");
      }
    }
    return env;
  }

  private static String textOf(Path file) {
    try {
      return TextFiles.read(file, new Origin(file.toString(), 0), "its envFile");
    } catch (InvalidConfiguration e) {
      throw new ServerSkipped(String.valueOf(e.getMessage()));
    }
  }
}
