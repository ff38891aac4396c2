package dev.capstile.internal.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.OmittedResult;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.LargeJson;
import dev.capstile.internal.json.MemoryBudget;
import dev.capstile.internal.json.OverBudget;
import dev.capstile.internal.json.RawJson;
import dev.capstile.internal.store.IntentRecord;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.internal.writes.StoredResult;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Counts a result against its caller's {@link MemoryBudget} until the caller has it or has gone. A
 * Java program's results are its own objects, and are not counted.
 */
final class ResultMemory {
  private ResultMemory() {}

  static MemoryBudget.Reservation reserve(Request request) {
    return MemoryBudget.HEAP.reserve(request.identity().caller());
  }

  /** The reply, or what is left of it if there is no room for its result. */
  static ToolReply hold(AuthorizedCall call, ToolReply reply, MemoryBudget.Reservation memory) {
    Request request = call.received().request();
    long cost = request.door() == Door.JAVA ? 0 : cost(reply);
    try {
      if (cost == 0) {
        memory.close();
      } else {
        memory.set(cost);
      }
      return failIfUseless(call, reply);
    } catch (OverBudget e) {
      String why = e.about("its result");
      return switch (reply) {
        case ToolReply.Failed failed ->
            new ToolReply.Failed(failed.message() + ", and " + why, null);
        case ToolReply.NotReached rejected -> new ToolReply.NotReached(rejected.message());
        default -> failIfUseless(call, new ToolReply.Done(new OmittedResult(why)));
      };
    } finally {
      if (cost > 0) {
        request.receipt().whenReleased(memory::close);
      }
    }
  }

  /**
   * The stored answer of a write, for a replay.
   *
   * @throws Refusal if there is no room for it now
   */
  static StoredResult stored(Request request, IntentRecord intent) throws Refusal {
    if (request.door() == Door.JAVA) {
      return StoredResult.of(intent);
    }
    MemoryBudget.Reservation memory = reserve(request);
    try {
      return stored(intent, memory);
    } finally {
      request.receipt().whenReleased(memory::close);
    }
  }

  /** The same, counted in {@code memory}. */
  static StoredResult stored(IntentRecord intent, MemoryBudget.Reservation memory) throws Refusal {
    String text = requireNonNull(intent.progress().answer());
    if (text.length() <= MemoryBudget.SMALL_BYTES) {
      return StoredResult.of(intent);
    }
    try {
      memory.add((long) MemoryBudget.PER_RESULT_BYTE * text.length());
      return StoredResult.ofJson(LargeJson.value(text.getBytes(UTF_8), "/result"::equals, memory));
    } catch (OverBudget e) {
      throw Refusal.of(e, "this write has run before, and its stored result");
    }
  }

  /** A write has succeeded even without its result. A read or a preview is only for the result. */
  private static ToolReply failIfUseless(AuthorizedCall call, ToolReply reply) {
    return reply instanceof ToolReply.Done(OmittedResult(var why))
            && (!call.isWrite() || call.isDryRun())
        ? new ToolReply.Lost(call.tool().name() + " answered, but " + why, null)
        : reply;
  }

  private static long cost(ToolReply reply) {
    var size = new Size();
    size.add(
        switch (reply) {
          case ToolReply.Done done -> done.result();
          case ToolReply.Failed failed -> failed.result();
          case ToolReply.NotReached rejected -> rejected.result();
          case ToolReply.Lost lost -> null;
        });
    return size.bytes <= MemoryBudget.SMALL_BYTES
        ? 0
        : MemoryBudget.PER_RESULT_BYTE * size.bytes + MemoryBudget.PER_TOKEN * size.tokens;
  }

  /** About the size of a value as JSON, and never more than the size of the JSON it came in. */
  private static final class Size {
    private long bytes;
    private long tokens;

    void add(@Nullable Object value) {
      tokens++;
      bytes++;
      switch (value) {
        case String text -> addText(text);
        case RawJson raw -> bytes += raw.length();
        case List<?> list -> list.forEach(this::add);
        case Map<?, ?> object ->
            object.forEach(
                (key, member) -> {
                  add(key);
                  add(member);
                });
        case null, default -> {}
      }
    }

    private void addText(String text) {
      for (int i = 0; i < text.length(); i++) {
        char c = text.charAt(i);
        boolean escapedInHex = c < ' ' && "\b\t\n\f\r".indexOf(c) < 0;
        bytes += escapedInHex ? 6 : c < 0x80 ? 1 : c < 0x800 || Character.isSurrogate(c) ? 2 : 3;
      }
    }
  }
}
