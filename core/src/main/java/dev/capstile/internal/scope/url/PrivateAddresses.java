package dev.capstile.internal.scope.url;

import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The addresses that lead to this machine or its network, and which a wildcard does not open. */
public final class PrivateAddresses {
  /** IPv6 forms that carry an IPv4 address in their last four bytes: compatible, mapped, NAT64. */
  private static final Pattern CARRIES_IPV4 = Pattern.compile("0{24}|0{20}ffff|0064ff9b0{16}");

  private PrivateAddresses() {}

  /** The addresses of {@code localhost} or of a host that is a number. Asks no name server. */
  public static Optional<List<InetAddress>> withoutLookup(String host) {
    return host.equals("localhost")
        ? Optional.of(List.of(HostNames.address("127.0.0.1"), HostNames.address("[::1]")))
        : HostNames.isAddress(host)
            ? Optional.of(List.of(HostNames.address(host)))
            : Optional.empty();
  }

  /** Whether a host's spelling shows that it is private, on whichever machine. */
  public static boolean isPrivateHost(String host) {
    return withoutLookup(host).orElse(List.of()).stream().anyMatch(PrivateAddresses::isReserved);
  }

  /** Whether an address is private anywhere, or is one of this machine's. */
  public static boolean isPrivate(InetAddress address) {
    return isReserved(address) || isThisMachine(unwrapped(address));
  }

  /** A cloud hands out a machine's credentials at such an address, so no name may stand for one. */
  public static boolean isNameOfLinkLocal(String host, List<InetAddress> addresses) {
    return !HostNames.isAddress(host)
        && addresses.stream().anyMatch(address -> unwrapped(address).isLinkLocalAddress());
  }

  private static boolean isReserved(InetAddress address) {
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
        || plain.isMulticastAddress();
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
