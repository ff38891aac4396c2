package dev.capstile.internal.scope.url;

import static dev.capstile.internal.scope.url.UrlParser.require;

import java.net.IDN;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Locale;
import java.util.regex.Pattern;

/** Gives each host one spelling. It never asks a name server. */
final class HostNames {
  /** The longest name that DNS can carry. */
  private static final int MAX_LENGTH = 253;

  private static final String OCTET = "(25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9]?[0-9])";
  private static final Pattern IPV4 = Pattern.compile(OCTET + "(\\." + OCTET + "){3}");
  private static final Pattern IPV6 = Pattern.compile("\\[[0-9A-Fa-f]*:[0-9A-Fa-f:.]+\\]");
  private static final Pattern NAME = Pattern.compile("[a-z0-9_-]+(\\.[a-z0-9_-]+)*");

  /** Browsers read such a host as an address, in decimal, octal or hex; others look it up. */
  private static final Pattern ENDS_IN_NUMBER = Pattern.compile("(^|\\.)([0-9]+|0x[0-9a-f]*)$");

  /** Sharp s, final sigma and the joiners: the two IDNA standards map them to different hosts. */
  private static final Pattern DISPUTED = Pattern.compile("[\\xDF\\u1E9E\\u03C2\\u200C\\u200D]");

  private HostNames() {}

  /**
   * A name in lower-case ASCII with no final dot, a dotted IPv4 address, or all eight groups of an
   * IPv6 address in brackets.
   *
   * @throws IllegalArgumentException if parsers could disagree on which host is meant
   */
  static String normalize(String host) {
    require(host.length() <= MAX_LENGTH + 1, "has too long a host");
    if (IPV6.matcher(host).matches()) {
      return ipv6(host);
    }
    require(!DISPUTED.matcher(host).find(), "has a host that must be spelt in its xn-- form");
    String ascii = ascii(host);
    String name = ascii.endsWith(".") ? ascii.substring(0, ascii.length() - 1) : ascii;
    require(NAME.matcher(name).matches(), "has a malformed host");
    require(
        !ENDS_IN_NUMBER.matcher(name).find() || IPV4.matcher(name).matches(),
        "has a numeric host that is not four plain decimal numbers");
    return name;
  }

  private static String ascii(String host) {
    try {
      return IDN.toASCII(host).toLowerCase(Locale.ROOT);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("the URL has a malformed host", e);
    }
  }

  private static String ipv6(String literal) {
    InetAddress address = address(literal);
    require(address instanceof Inet6Address, "spells an IPv4 address as IPv6");
    return "[" + address.getHostAddress() + "]";
  }

  /** Whether a host that {@link #normalize} gave is an address, and not a name. */
  static boolean isAddress(String host) {
    return IPV4.matcher(host).matches() || IPV6.matcher(host).matches();
  }

  /** For a host of which {@link #isAddress} holds, so that it is only parsed. */
  static InetAddress address(String literal) {
    try {
      return InetAddress.getAllByName(literal)[0];
    } catch (UnknownHostException e) {
      throw new IllegalArgumentException("the URL has a malformed IPv6 address", e);
    }
  }
}
