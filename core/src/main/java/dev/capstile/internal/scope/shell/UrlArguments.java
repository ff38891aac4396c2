package dev.capstile.internal.scope.shell;

import dev.capstile.internal.scope.shell.LinePart.OpensUrl;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the web addresses among one command's arguments. */
final class UrlArguments {
  private static final Pattern URL =
      Pattern.compile("(?is)(?:-[\\w-]++=|git\\+)?((?:http|ws)s?://.*)");
  private static final Pattern HOST =
      Pattern.compile("(?s)(?:localhost|[\\w-]++(?:\\.[\\w-]++)++)(?:[:/?].*)?");
  private static final Pattern CURL_FLAGS =
      Pattern.compile("-[sSLfkvIiOq]++|--(?:silent|location|fail|url)?");

  private UrlArguments() {}

  /** Adds each address to {@code parts}, and returns the arguments that could still be files. */
  static List<Word> takeOut(String program, List<Word> arguments, Collection<LinePart> parts) {
    List<Word> rest = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      String text = arguments.get(i).text();
      Matcher url = URL.matcher(text);
      if (url.matches()) {
        parts.add(new OpensUrl(url.group(1)));
        continue;
      }
      boolean operand =
          i == 0
              || !arguments.get(i - 1).isOption()
              || CURL_FLAGS.matcher(arguments.get(i - 1).marked()).matches();
      if (program.matches("curl|wget") && operand && HOST.matcher(text).matches()) {
        parts.add(new OpensUrl("http://" + text));
      }
      rest.add(arguments.get(i));
    }
    return rest;
  }
}
