package dev.capstile.gateway.door.proxy;

import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;

/** The addresses that lead to this machine or its network, and which a wildcard does not open. */
final class PrivateAddresses {
  /** IPv6 forms that carry an IPv4 address in their last four bytes: compatible, mapped, NAT64. */
  private static final Pattern CARRIES_IPV4 = Pattern.compile("0{24}|0{20}ffff|0064ff9b0{16}");

  private PrivateAddresses() {}

  static boolean isPrivate(InetAddress address) {
    InetAddress plain = unwrapped(address);
    byte[] bytes = plain.getAddress();
    int first = bytes[0] & 0xff;
    int second = bytes[1] & 0xff;
    boolean reserved =
        plain instanceof Inet4Address
            ? first == 0
                || first >= 240
                || (first == 100 && second >> 6 == 1)
                || (first == 192 && second == 0 && bytes[2] == 0)
            : first >> 1 == 0x7e || first == 0;
    return reserved
        || plain.isLoopbackAddress()
        || plain.isLinkLocalAddress()
        || plain.isSiteLocalAddress()
        || plain.isMulticastAddress()
        || isThisMachine(plain);
  }

  /** A cloud hands out a machine's credentials at such an address. */
  static boolean isLinkLocal(InetAddress address) {
    return unwrapped(address).isLinkLocalAddress();
  }

  /** The address that a host is, with no name server asked; empty for a name. */
  static Optional<InetAddress> literal(String host) {
    try {
      return Optional.of(InetAddress.ofLiteral(host));
    } catch (IllegalArgumentException isName) {
      return Optional.empty();
    }
  }

  private static InetAddress unwrapped(InetAddress address) {
    String hex = HexFormat.of().formatHex(address.getAddress());
    if (address instanceof Inet4Address || address.isLoopbackAddress()) {
      return address;
    }
    // 6to4 has it after its prefix.
    int at = hex.startsWith("2002") ? 2 : CARRIES_IPV4.matcher(hex).lookingAt() ? 12 : -1;
    try {
      return at < 0
          ? address
          : InetAddress.getByAddress(Arrays.copyOfRange(address.getAddress(), at, at + 4));
    } catch (UnknownHostException e) {
      throw new IllegalStateException("four bytes are an address", e);
    }
  }

  private static boolean isThisMachine(InetAddress address) {
    try {
      return NetworkInterface.getByInetAddress(address) != null;
    } catch (SocketException unknown) {
      return true;
    }
  }
}
