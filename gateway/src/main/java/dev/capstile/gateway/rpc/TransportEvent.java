package dev.capstile.gateway.rpc;

/** What a transport receives. One that gives each request its own stream knows more than a pipe. */
public sealed interface TransportEvent
    permits RpcMessage, TransportEvent.During, TransportEvent.Unanswered {

  /** What came on the stream of one of this side's requests, and is not an answer. */
  record During(long request, RpcMessage message) implements TransportEvent {}

  /** A request of this side's has failed alone, and the connection goes on. */
  record Unanswered(long request, RpcResponse why) implements TransportEvent {}
}
