package dev.capstile.internal.store;

/** A call or an event, as a listing has it. */
public sealed interface AuditRow permits AuditedCall, AuditedEvent {
  /** Where its entry is. */
  EntryPosition position();

  /** One line of JSON. */
  String toJson();
}
