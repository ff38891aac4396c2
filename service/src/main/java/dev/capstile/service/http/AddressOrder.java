package dev.capstile.service.http;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hc.client5.http.DnsResolver;

/** Puts first the address of a host that last answered, so that a dead one delays one request. */
final class AddressOrder implements DnsResolver {
  private final Map<String, InetAddress> lastGood = new ConcurrentHashMap<>();

  void answered(String host, InetAddress address) {
    lastGood.put(host, address);
  }

  @Override
  public InetAddress[] resolve(String host) throws UnknownHostException {
    InetAddress[] addresses = InetAddress.getAllByName(host);
    InetAddress good = lastGood.get(host);
    Arrays.sort(addresses, Comparator.comparing(address -> !address.equals(good)));
    return addresses;
  }

  @Override
  public String resolveCanonicalHostname(String host) {
    return host;
  }
}
