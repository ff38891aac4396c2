package dev.capstile.gateway.process;

import static java.util.Objects.requireNonNullElse;

import java.util.Collection;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a server's errors and log lines fit to show: one bounded line, with no control character
 * and no setting that might be secret.
 */
public final class Redactor {
  /** Room for a long line of a stack trace. */
  static final int MAX_LENGTH = 2000;

  /** A URL's password, or the value of an option that is named like a credential. */
  private static final Pattern SECRET_PART =
      Pattern.compile(
          "(?i)://[^/:@\\s]*:([^@\\s]+)@"
              + "|(?:(?:token|key|secret|password)[=:\\s]+|(?:bearer|basic) )(\\S+)");

  private static final Pattern CONTROLS =
      Pattern.compile("\\e\\[[0-9;?]*[A-Za-z]|[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}&&[^\\t\\n]]");

  private final SecretMask secrets;

  /** Masks the launch's secrets, every value of its {@code env}, and arguments that look secret. */
  public Redactor(LaunchCommand launch) {
    this(
        Stream.concat(launch.env().values().stream(), launch.secrets().stream()).toList(),
        String.join(" ", launch.args()));
  }

  /** Takes each of {@code values} for a secret, and whatever looks like one in {@code settings}. */
  public Redactor(Collection<String> values, String settings) {
    Stream<String> parts =
        Stream.concat(Stream.of(settings), values.stream())
            .flatMap(text -> SECRET_PART.matcher(text).results())
            .map(match -> requireNonNullElse(match.group(1), match.group(2)));
    secrets =
        new SecretMask(
            Stream.concat(values.stream().flatMap(String::lines), parts)
                .map(secret -> plain(secret).strip())
                .toList());
  }

  /** The whole text, with only its secrets taken out. */
  public String mask(String text) {
    return secrets.mask(text);
  }

  /** A parsed value with its secrets taken out. */
  public @Nullable Object maskJson(@Nullable Object value) {
    return secrets.maskJson(value);
  }

  /** The text as it may be shown. */
  public String clean(String text) {
    return clean(text, false);
  }

  /** {@code cut} says that the text is only a beginning, and so may end in part of a secret. */
  String clean(String text, boolean cut) {
    String shown = mask(plain(text));
    int doubtful = cut ? secrets.longest() : 0;
    int length = Math.clamp((long) shown.length() - doubtful, 0, MAX_LENGTH);
    return cut || length < shown.length() ? shown.substring(0, length) + "..." : shown;
  }

  private static String plain(String text) {
    return CONTROLS.matcher(text).replaceAll("").replace('\t', ' ').replace('\n', ' ');
  }
}
