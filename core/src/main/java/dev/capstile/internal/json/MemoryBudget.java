package dev.capstile.internal.json;

import java.util.HashMap;
import java.util.Map;

/**
 * Shares out the heap among the requests and results that pass through the gateway. Whoever keeps a
 * message in memory first adds its cost to a {@link Reservation}. Nothing waits for room: a message
 * fits or is refused. Safe for concurrent use.
 *
 * <p>One caller may hold three quarters of what the other callers leave, so it can never use up
 * their room. Small reservations may also use a reserve that large ones cannot touch.
 */
public final class MemoryBudget {
  /** The budget of this process. The other half of the heap is for everything else. */
  public static final MemoryBudget HEAP = new MemoryBudget(Runtime.getRuntime().maxMemory() / 2);

  /** A result up to this size is not counted, so it always passes. Sockets take it at once. */
  public static final int SMALL_BYTES = 64 << 10;

  /** Arguments are held as they came, as text of up to two bytes a character, and as sent. */
  public static final int PER_REQUEST_BYTE = 8;

  /** A result is only passed on, so there are fewer copies of it. */
  public static final int PER_RESULT_BYTE = 3;

  /** A token becomes a node and its copies: some 250 bytes for the two tokens of {@code {}}. */
  public static final int PER_TOKEN = 128;

  private final long capacity;

  /** The largest reservation that may use the reserve: a megabyte in a 256 MB heap. */
  private final long small;

  private final Map<Object, Long> heldByCaller = new HashMap<>();
  private long held;

  /** A budget of this many bytes. */
  public MemoryBudget(long capacity) {
    this.capacity = capacity;
    this.small = capacity / 128;
  }

  /** An empty reservation. Reservations whose {@code caller} is equal count as one caller's. */
  public Reservation reserve(Object caller) {
    return new Reservation(caller);
  }

  /** A closed reservation, for a message that is counted only while it is read. */
  public Reservation none(Object caller) {
    Reservation none = reserve(caller);
    none.close();
    return none;
  }

  private long mostThatOneCallerMayHold(long heldByOthers, boolean mayUseReserve) {
    if (!mayUseReserve) {
      return shareOf(capacity - heldByOthers);
    }
    // The reserve is a third more. It takes no caller far past its share, though, or very many
    // small messages could fill the room that the others' large ones need.
    return Math.min(shareOf(capacity + capacity / 3 - heldByOthers), shareOf(capacity) + 8 * small);
  }

  private static long shareOf(long room) {
    return room / 4 * 3;
  }

  /** The memory that one message holds, until this is closed. */
  public final class Reservation implements AutoCloseable {
    private final Object caller;
    private long bytes;
    private boolean closed;

    private Reservation(Object caller) {
      this.caller = caller;
    }

    public Object caller() {
      return caller;
    }

    /**
     * Adds to the reservation.
     *
     * @throws OverBudget after giving everything back, so that a competing message can still fit
     */
    public void add(long more) throws OverBudget {
      synchronized (MemoryBudget.this) {
        long wanted = bytes + more;
        long own = heldByCaller.getOrDefault(caller, 0L);
        if (own + more > mostThatOneCallerMayHold(held - own, wanted <= small)) {
          count(-bytes);
          // The caller's own small request is no reason to hope that there will be room later.
          throw wanted + small > shareOf(capacity) ? OverBudget.overHeap() : OverBudget.forNow();
        }
        count(more);
      }
    }

    /** Changes the reservation to a new total, and throws as {@link #add} does. */
    public void set(long total) throws OverBudget {
      synchronized (MemoryBudget.this) {
        count(-bytes);
        add(total);
      }
    }

    /**
     * Passes what this holds to the message's next holder, so that it is counted all the way. If
     * that one is closed, nobody wants the message, and the memory is given back.
     */
    public void moveTo(Reservation next) {
      synchronized (MemoryBudget.this) {
        next.count(next.closed ? 0 : bytes);
        count(-bytes);
      }
    }

    /** Gives everything back. May be called more than once. */
    @Override
    public void close() {
      synchronized (MemoryBudget.this) {
        closed = true;
        count(-bytes);
      }
    }

    private void count(long change) {
      if (change != 0) {
        bytes += change;
        held += change;
        heldByCaller.merge(caller, change, (own, more) -> own + more == 0 ? null : own + more);
      }
    }
  }
}
