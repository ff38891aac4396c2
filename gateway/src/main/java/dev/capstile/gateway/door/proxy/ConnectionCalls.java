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
import dev.capstile.internal.scope.url.PrivateAddresses;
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
    Optional<List<InetAddress>> known = PrivateAddresses.withoutLookup(target.host());
    if (known.isEmpty() && explain(target, List.of()).verdict() == Verdict.ALLOW) {
      known = Optional.of(lookUp(target.host()));
    }
    String callId = begin(target, known.orElse(List.of()), client);
    var report = ExternalCalls.Report.FAILED;
    try {
      Outgoing open = connect(target, known.isPresent() ? known.get() : lookUpApproved(target));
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
    return explain(target, List.of()).rulings().stream().allMatch(ruling -> ruling.rule() == null);
  }

  List<String> refusals() {
    synchronized (refused) {
      return List.copyOf(refused.values());
    }
  }

  private Explanation explain(ProxyTarget target, List<InetAddress> addresses) {
    return gate.explain(target.request(caller, addresses));
  }

  private String begin(ProxyTarget target, List<InetAddress> addresses, BufferedInputStream client)
      throws ProxyRefusal {
    Request request = target.request(caller, addresses);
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
      case Permission.Refused(Outcome outcome) -> throw refusal(target, addresses, outcome);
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

  /** A person approves a name. Where it leads is known only afterwards, and is judged then. */
  private List<InetAddress> lookUpApproved(ProxyTarget target) throws ProxyRefusal {
    List<InetAddress> addresses = lookUp(target.host());
    Outcome.Blocked blocked = explain(target, addresses).blocked();
    if (blocked != null) {
      var why = new Refusal(blocked.reason(), blocked.message());
      throw refusal(target, addresses, gate.refuse(Door.PROXY, caller, target.toolName(), why));
    }
    return addresses;
  }

  /** Empty if the name is not found, which is no fault where only the machine's proxy can tell. */
  private List<InetAddress> lookUp(String host) {
    try {
      return List.of(surroundings.resolver().addressesOf(host));
    } catch (UnknownHostException e) {
      return List.of();
    }
  }

  private Outgoing connect(ProxyTarget target, List<InetAddress> addresses) throws IOException {
    String host = target.host().replaceAll("[\\[\\]]", "");
    var url = new HttpUrl(target.scheme().equals("https"), host, target.port(), "", "");
    Optional<MachineProxy.Hop> proxy = surroundings.machineProxy().hopTo(url);
    return proxy.isPresent()
        ? Outgoing.through(proxy.get(), target)
        : Outgoing.direct(addresses, target.port());
  }

  private ProxyRefusal refusal(ProxyTarget target, List<InetAddress> addresses, Outcome outcome) {
    boolean ruleWouldHelp =
        outcome instanceof Outcome.Blocked blocked
            && List.of(Reason.NO_CAPABILITY, Reason.OUT_OF_SCOPE).contains(blocked.reason())
            && !PrivateAddresses.isNameOfLinkLocal(target.host(), addresses);
    String why = OutcomeJson.message(outcome) + (ruleWouldHelp ? toAllow(target) : "");
    return new ProxyRefusal(403, remember(target, why));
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
