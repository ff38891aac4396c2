package dev.capstile.gateway.door.proxy;

import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.internal.approvals.ApprovalOptions;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.OutcomeJson;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.pipeline.Explanation;
import dev.capstile.internal.pipeline.ExternalCalls;
import dev.capstile.internal.pipeline.Permission;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.scope.Resource;
import dev.capstile.service.gate.Gate;
import dev.capstile.service.http.HttpUrl;
import dev.capstile.service.http.MachineProxy;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Takes each connection to the gate, and opens those that pass. Safe for concurrent use. */
final class ConnectionCalls {
  /** The call is finished as soon as the connection is open, or has failed to. */
  private static final Duration TO_CONNECT = Duration.ofMinutes(5);

  /** A program can try any number of hosts. The audit has them all. */
  private static final int MAX_REMEMBERED = 20;

  private final Gate gate;
  private final Identity caller;
  private final ProxyDoor.Surroundings surroundings;
  private final Map<String, String> refused = Collections.synchronizedMap(new LinkedHashMap<>());

  ConnectionCalls(Gate gate, Identity caller, ProxyDoor.Surroundings surroundings) {
    this.gate = gate;
    this.caller = caller;
    this.surroundings = surroundings;
  }

  /** A name is looked up only once the rules allow it, as a lookup can carry data out too. */
  Outgoing open(ProxyTarget target, BufferedInputStream client) throws ProxyRefusal {
    Request request = target.request(caller);
    Explanation expected = gate.explain(request);
    boolean needsNoLookup = knownAddresses(target).isPresent();
    List<InetAddress> addresses =
        expected.verdict() == Verdict.ALLOW || (expected.verdict() == Verdict.ASK && needsNoLookup)
            ? checkedAddresses(target, expected)
            : null;
    String callId = begin(target, request, client);
    var report = ExternalCalls.Report.FAILED;
    try {
      Outgoing open =
          connect(target, addresses == null ? checkedAddresses(target, expected) : addresses);
      report = ExternalCalls.Report.SUCCEEDED;
      refused.remove(target.hostAndPort());
      return open;
    } catch (IOException e) {
      throw new ProxyRefusal(502, target.hostAndPort() + " cannot be reached: " + e.getMessage());
    } finally {
      gate.finish(callId, report);
    }
  }

  /** Whether no rule speaks of the target. Records nothing. */
  boolean lacksARule(ProxyTarget target) {
    return gate.explain(target.request(caller)).rulings().stream()
        .allMatch(ruling -> ruling.rule() == null);
  }

  List<String> refusals() {
    synchronized (refused) {
      return List.copyOf(refused.values());
    }
  }

  private String begin(ProxyTarget target, Request request, BufferedInputStream client)
      throws ProxyRefusal {
    var options =
        new ApprovalOptions(
            surroundings.approvalWait(),
            (approval, isNew, _) -> {
              if (isNew) {
                String notice =
                    "a connection to %s waits for 'capstile approve %s'"
                        .formatted(target.hostAndPort(), approval.id());
                surroundings.log().accept(notice);
              }
              remember(target, "nobody approved it" + toAllow(target));
              Thread.startVirtualThread(() -> abandonIfClosed(client, request));
            });
    return switch (gate.begin(request.with(options), TO_CONNECT)) {
      case Permission.Granted(String callId) -> callId;
      case Permission.Refused(Outcome outcome) -> {
        boolean ruleWouldHelp =
            outcome instanceof Outcome.Blocked blocked
                && List.of(Reason.NO_CAPABILITY, Reason.OUT_OF_SCOPE).contains(blocked.reason());
        String why = OutcomeJson.message(outcome) + (ruleWouldHelp ? toAllow(target) : "");
        throw new ProxyRefusal(403, remember(target, why));
      }
    };
  }

  /** Otherwise a client that has given up would use up the approval that its retry needs. */
  private static void abandonIfClosed(BufferedInputStream client, Request request) {
    try {
      synchronized (client) {
        client.mark(1);
        if (client.read() < 0) {
          request.receipt().abandon();
        }
        client.reset();
      }
    } catch (IOException e) {
      request.receipt().abandon();
    }
  }

  /** Empty if the name is not found, which is no fault where only the machine's proxy can tell. */
  private List<InetAddress> checkedAddresses(ProxyTarget target, Explanation expected)
      throws ProxyRefusal {
    List<InetAddress> addresses = knownAddresses(target).orElseGet(() -> lookUp(target.host()));
    boolean literal = PrivateAddresses.literal(target.host()).isPresent();
    if (!literal && addresses.stream().anyMatch(PrivateAddresses::isLinkLocal)) {
      throw refuse(target, "it leads to a link-local address, which a rule must name by number");
    }
    if (addresses.stream().anyMatch(PrivateAddresses::isPrivate) && !isNamed(target, expected)) {
      throw refuse(
          target,
          "it is a local or private address, which only a rule that names it opens"
              + toAllow(target));
    }
    return addresses;
  }

  private static Optional<List<InetAddress>> knownAddresses(ProxyTarget target) {
    return target.host().equals("localhost")
        ? Optional.of(List.of(InetAddress.ofLiteral("127.0.0.1"), InetAddress.ofLiteral("::1")))
        : PrivateAddresses.literal(target.host()).map(List::of);
  }

  private List<InetAddress> lookUp(String host) {
    try {
      return List.of(surroundings.resolver().addressesOf(host));
    } catch (UnknownHostException e) {
      return List.of();
    }
  }

  /** Whether a rule that applies has this host with no wildcard. */
  private boolean isNamed(ProxyTarget target, Explanation expected) {
    Resource url = target.address().resource();
    return surroundings.rules().get().agent().stream()
        .filter(rule -> rule.spec().verdict() != Verdict.DENY)
        .filter(rule -> rule.covers("net.connect", Resource.URL) && rule.scope().spellsOut(url, 1))
        .filter(rule -> rule.except().stream().noneMatch(except -> except.matches(url)))
        .anyMatch(
            rule ->
                rule.spec().when() == null
                    || expected.rulings().stream()
                        .anyMatch(each -> rule.spec().equals(each.rule())));
  }

  private Outgoing connect(ProxyTarget target, List<InetAddress> addresses) throws IOException {
    String host = target.host().replaceAll("[\\[\\]]", "");
    var url = new HttpUrl(target.scheme().equals("https"), host, target.port(), "", "");
    Optional<MachineProxy.Hop> proxy = surroundings.machineProxy().hopTo(url);
    return proxy.isPresent()
        ? Outgoing.through(proxy.get(), target)
        : Outgoing.direct(addresses, target.port());
  }

  private ProxyRefusal refuse(ProxyTarget target, String why) {
    String message = remember(target, why);
    String tool = target.request(caller).call().toolName();
    gate.refuse(Door.PROXY, caller, tool, new Refusal(Reason.OUT_OF_SCOPE, message));
    return new ProxyRefusal(403, message);
  }

  private String remember(ProxyTarget target, String why) {
    String message = "the connection to " + target.hostAndPort() + " was refused: " + why;
    if (refused.size() < MAX_REMEMBERED || refused.containsKey(target.hostAndPort())) {
      refused.put(target.hostAndPort(), message);
    } else {
      refused.put("", "more connections were refused; 'capstile audit' lists them");
    }
    return message;
  }

  private static String toAllow(ProxyTarget target) {
    return "; to allow it, add the rule " + target.rule();
  }
}
