package dev.capstile.internal.sessions;

import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.store.SessionRow;
import dev.capstile.internal.text.Clip;
import dev.capstile.internal.text.Escapes;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What a session has read and knows. Immutable: judging a call is a pure function of the two.
 *
 * @param hash the key under which its values are hashed
 */
public record SessionState(SessionRow row, JsonHash hash) {
  /** A session that has read nothing and knows nothing. */
  public static final SessionState NEW = new SessionState(SessionRow.empty(""), JsonHash.SHA_256);

  // Past these bounds the oldest entries are forgotten, so that more calls ask.
  private static final int MAX_PROMPT_WORDS = 4096;
  static final int MAX_KNOWN = 2048;

  /** Forgetting these would loosen, so past this bound no trusted field teaches anything more. */
  private static final int MAX_WRITTEN_WORDS = 2048;

  private static final String TOO_MUCH_WRITTEN = "*";
  private static final int MAX_QUOTED_LENGTH = 200;

  /** Why the call may not pass alone; empty if it may. */
  public Optional<SessionDoubt> doubt(CallFlow call) {
    SessionRow.Reading reading = row.untrusted();
    if (reading == null || !call.leaves()) {
      return Optional.empty();
    }
    for (CallFlow.Destination destination : call.destinations()) {
      if (!knows(destination.value())) {
        String value = Escapes.line(Clip.to(MAX_QUOTED_LENGTH, destination.value()));
        return Optional.of(
            new SessionDoubt(
                reading,
                destination.place() + " is not in the prompt",
                destination.place() + " " + value + " is not in the prompt"));
      }
    }
    return otherCause(call).map(cause -> new SessionDoubt(reading, cause, cause));
  }

  /** With words that the person wrote. */
  public SessionState withPrompt(String prompt) {
    String prompts =
        text(row.prompts()).withText(prompt, MAX_PROMPT_WORDS).last(MAX_PROMPT_WORDS + 1);
    return withValues(prompts, row.known(), row.written());
  }

  /** After a call has been let through, and before any of its result is released. */
  public SessionState afterSending(CallFlow call, boolean approved) {
    boolean trusted = row.untrusted() == null;
    List<String> vouchedFor =
        trusted || approved
            ? call.destinations().stream().map(CallFlow.Destination::value).toList()
            : List.of();
    return withValues(
        row.prompts(),
        knownWith(vouchedFor),
        trusted ? row.written() : writtenWith(call.written()));
  }

  /** After any part of a call's result may have reached the agent. */
  public SessionState afterReading(CallFlow call, String callId, Instant now) {
    return new SessionState(
        new SessionRow(
            row.id(),
            row.untrusted() == null && call.untrusted()
                ? new SessionRow.Reading(call.tool(), callId, now)
                : row.untrusted(),
            row.privateTool() == null && call.isPrivate() ? call.tool() : row.privateTool(),
            row.prompts(),
            row.known(),
            row.written(),
            row.endsAt()),
        hash);
  }

  /** With the values of a result's trusted fields, less those that the agent may have put there. */
  SessionState withTrusted(TrustedValues values, String callId) {
    if (row.written().equals(TOO_MUCH_WRITTEN)) {
      return this;
    }
    boolean sentWhileTrusted = row.untrusted() == null || row.untrusted().callId().equals(callId);
    List<String> candidates = sentWhileTrusted ? values.all() : values.notEchoed();
    HashedText written = text(row.written());
    return withValues(
        row.prompts(),
        knownWith(candidates.stream().filter(value -> !written.has(value)).toList()),
        row.written());
  }

  /** Without its private data. That it is untrusted stays, as its conversation may be resumed. */
  SessionState ended() {
    return withValues("", "", row.written().isEmpty() ? "" : TOO_MUCH_WRITTEN);
  }

  private Optional<String> otherCause(CallFlow call) {
    if (!call.hasTarget()) {
      return Optional.of("nothing says where this call's effect goes");
    }
    if (call.destinations().size() > CallFlow.MAX_DESTINATIONS) {
      return Optional.of("the call has over " + CallFlow.MAX_DESTINATIONS + " targets and links");
    }
    return Optional.ofNullable(row.privateTool())
        .map(tool -> "the call could carry the private result of " + tool);
  }

  private boolean knows(String value) {
    return text(row.prompts()).has(value) || text(row.known()).has(value);
  }

  private String knownWith(List<String> values) {
    HashedText known = text(row.known());
    for (String value : values) {
      known = known.withValue(value);
    }
    return known.last(MAX_KNOWN);
  }

  private String writtenWith(List<String> texts) {
    if (row.written().equals(TOO_MUCH_WRITTEN) || texts.size() > MAX_WRITTEN_WORDS) {
      return TOO_MUCH_WRITTEN;
    }
    HashedText written = text(row.written());
    for (String each : texts) {
      written = written.withText(each, MAX_WRITTEN_WORDS);
      if (written.size() > MAX_WRITTEN_WORDS) {
        return TOO_MUCH_WRITTEN;
      }
    }
    return written.stored();
  }

  private SessionState withValues(String prompts, String known, String written) {
    return new SessionState(
        new SessionRow(
            row.id(), row.untrusted(), row.privateTool(), prompts, known, written, row.endsAt()),
        hash);
  }

  private HashedText text(String stored) {
    return new HashedText(stored, hash);
  }
}
