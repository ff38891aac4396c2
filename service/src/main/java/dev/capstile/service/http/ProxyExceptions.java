package dev.capstile.service.http;

import java.math.BigInteger;
import java.net.InetAddress;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The hosts of {@code NO_PROXY}: names with all below them, addresses, CIDR ranges, or a star. */
final class ProxyExceptions {
  private static final Pattern WITH_PORT = Pattern.compile("(\\[.*]|[^:]*):(\\d+)");
  private static final Pattern RANGE = Pattern.compile("([^/]+)(?:/(\\d{1,3}))?");

  private final List<String> entries;

  ProxyExceptions(String list) {
    entries = List.of(list.toLowerCase(Locale.ROOT).split("[,\\s]+", -1));
  }

  boolean cover(HttpUrl url) {
    byte[] address = address(url.host());
    return entries.stream().anyMatch(entry -> covers(entry, url, address));
  }

  private static boolean covers(String entry, HttpUrl url, byte @Nullable [] address) {
    Matcher withPort = WITH_PORT.matcher(entry);
    if (withPort.matches()) {
      return withPort.group(2).equals(Integer.toString(url.port()))
          && covers(withPort.group(1), url, address);
    }
    if (entry.equals("*")) {
      return true;
    }
    if (address != null) {
      return inRange(entry.replaceAll("[\\[\\]]", ""), address);
    }
    String domain = entry.replaceAll("^\\*?\\.|\\.$", "");
    return ("." + url.host().replaceFirst("\\.$", "")).endsWith("." + domain);
  }

  private static boolean inRange(String entry, byte[] address) {
    Matcher range = RANGE.matcher(entry);
    byte[] start = range.matches() ? address(range.group(1)) : null;
    if (start == null || start.length != address.length) {
      return false;
    }
    int bits = address.length * Byte.SIZE;
    int free = range.group(2) == null ? 0 : bits - Integer.parseInt(range.group(2));
    return new BigInteger(1, start).xor(new BigInteger(1, address)).bitLength() <= free;
  }

  private static byte @Nullable [] address(String host) {
    try {
      return host.matches("[\\d.]+|.*:.*") ? InetAddress.ofLiteral(host).getAddress() : null;
    } catch (IllegalArgumentException notAnAddress) {
      return null;
    }
  }
}
