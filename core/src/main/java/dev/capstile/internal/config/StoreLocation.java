package dev.capstile.internal.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.internal.scope.file.LedgerFiles;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a ledger is. Its {@code toString} is fit to show. */
public sealed interface StoreLocation {
  /** The files on this machine that belong to the ledger, whether or not they exist. */
  List<Path> files();

  /** Whether text may hold a password, which must not end up in the name of a file. */
  static boolean isLikeUrl(String text) {
    return text.matches("(?is)\\s*jdbc:.*|.*://.*|.*password=.*|[^/]+:.*@.*");
  }

  /** A SQLite file, by its absolute path. */
  record Sqlite(Path path) implements StoreLocation {
    private static final Pattern NO_PATH =
        Pattern.compile(
            String.join(
                "|",
                "[\\w.+-]{2,}:.*", // sqlite:ledger.db, db.internal:5432/gate
                "(?i:(host|server|dbname|data source) ?=.*)",
                "(?i::?memory:?|in-memory|none|off|false|sqlite3?|postgres(ql)?|mysql)",
                "#?\\{.*}|<.*>|@.*@", // A template's placeholder that was never filled in.
                "[A-Z]+(_[A-Z]+)+")); // DATABASE_URL

    /** Refuses what names a database in another way, and would become the name of a new file. */
    static void requirePlainPath(String text) {
      if (NO_PATH.matcher(text.strip()).matches()) {
        throw Postgres.malformed();
      }
    }

    @Override
    public List<Path> files() {
      return LedgerFiles.of(path);
    }

    @Override
    public String toString() {
      return path.toString();
    }
  }

  /**
   * A PostgreSQL database.
   *
   * @param url without its parameters
   * @param parameters the driver's, among which are secrets
   * @param keyFile signs checkpoints, so it must be out of reach of whoever can write the database
   */
  record Postgres(String url, Map<String, String> parameters, Path keyFile)
      implements StoreLocation {
    /** The checkpoint key, from the folder of the configuration. */
    public static final String KEY_FILE = ".capstile/checkpoint-key";

    private static final String HOST = "(?:[\\w.-]+|\\[[\\w:.]+])(?::\\d+)?";

    /** A password ends at the last {@code @}, so it may hold one, and a slash. */
    private static final Pattern URL =
        Pattern.compile(
            "(?i:(?:jdbc:)?postgres(?:ql)?(?:\\+\\w+)?)://"
                + "(?:(?<user>[^:/?]*)(?::(?<password>[^?]*))?@)?"
                + ("(?<place>" + HOST + "(?:," + HOST + ")*+/[\\w.%+$-]+)")
                + "(?:\\?(?<query>[^@=]*(?:=.*)?))?");

    /** What libpq calls a setting, and what the JDBC driver does. It ignores names it lacks. */
    private static final Map<String, String> DRIVER_NAMES =
        Map.of(
            "application_name", "ApplicationName",
            "channel_binding", "channelBinding",
            "connect_timeout", "connectTimeout",
            "require_auth", "requireAuth");

    /**
     * Reads a URL for the configuration in {@code folder}.
     *
     * @throws IllegalArgumentException if it is malformed; the message quotes none of it
     */
    public static Postgres parse(String text, Path folder) {
      Matcher url = URL.matcher(text.strip());
      if (!url.matches()) {
        // A question mark in the password would have begun the parameters.
        throw URL.matcher(text.strip().replaceAll("\\?(?=.*@)", "%3F")).matches()
            ? unescaped()
            : malformed();
      }
      Map<String, String> parameters = new HashMap<>();
      for (String part : List.of("user", "password")) {
        if (url.group(part) != null) {
          // Only in a query does a plus stand for a space.
          parameters.put(part, decode(url.group(part).replace("+", "%2B")));
        }
      }
      if (url.group("query") != null) {
        Pattern.compile("&")
            .splitAsStream(url.group("query"))
            .map(pair -> pair.split("=", 2))
            .forEach(
                pair ->
                    parameters.put(
                        DRIVER_NAMES.getOrDefault(pair[0], pair[0]),
                        pair.length == 1 ? "" : decode(pair[1])));
      }
      return new Postgres(
          "jdbc:postgresql://" + url.group("place"),
          Map.copyOf(parameters),
          folder.resolve(KEY_FILE));
    }

    private static IllegalArgumentException malformed() {
      return new IllegalArgumentException(
          "'store' must be the path of a SQLite file, like ./ledger.db, or a URL like"
              + " postgres://USER:PASSWORD@HOST:PORT/DATABASE, or ${NAME} for a variable");
    }

    private static IllegalArgumentException unescaped() {
      return new IllegalArgumentException(
          "in a password or other value in the URL of 'store', write % as %25, ? as %3F, & as %26 and + as %2B");
    }

    @Override
    public List<Path> files() {
      return List.of(keyFile);
    }

    @Override
    public String toString() {
      return url;
    }

    private static String decode(String value) {
      try {
        return URLDecoder.decode(value, UTF_8);
      } catch (IllegalArgumentException quotesTheValue) {
        throw unescaped();
      }
    }
  }
}
