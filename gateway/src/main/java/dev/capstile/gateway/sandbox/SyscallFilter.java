package dev.capstile.gateway.sandbox;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * A seccomp program, in classic BPF, for the few ways out that no namespace closes: typing into the
 * user's terminal, the kernel's keyrings, and sockets to a virtual machine's host.
 */
final class SyscallFilter {
  private static final int LOAD = 0x20;
  private static final int JUMP_IF_EQUAL = 0x15;
  private static final int JUMP_IF_AT_LEAST = 0x35;
  private static final int RETURN = 0x06;

  private static final int ALLOW = 0x7fff0000;
  private static final int EPERM = 0x00050001;
  private static final int ENOSYS = 0x00050026;

  // Offsets in struct seccomp_data. The kernel reads only the low half of these arguments.
  private static final int NUMBER = 0;
  private static final int ARCH = 4;
  private static final int FIRST_ARGUMENT = 16;
  private static final int SECOND_ARGUMENT = 24;

  private static final int X32_CALLS = 0x40000000;
  private static final int IO_URING_SETUP = 425;
  private static final int TIOCSTI = 0x5412;
  private static final int TIOCLINUX = 0x541c;
  private static final int AF_VSOCK = 40;

  /** No signal, HUP, INT, TERM, CONT, TSTP and WINCH: those that the gate outlives. */
  private static final List<Integer> HARMLESS_SIGNALS = List.of(0, 1, 2, 15, 18, 20, 28);

  private record Processor(int arch, int ioctl, int socket, int kill, List<Integer> keyCalls) {}

  private static final Map<String, Processor> PROCESSORS =
      Map.of(
          "amd64", new Processor(0xc000003e, 16, 41, 62, List.of(248, 249, 250)),
          "aarch64", new Processor(0xc00000b7, 29, 198, 129, List.of(217, 218, 219)));

  private final ByteBuffer code = ByteBuffer.allocate(1024).order(ByteOrder.LITTLE_ENDIAN);

  private SyscallFilter() {}

  static boolean knows(String processor) {
    return PROCESSORS.containsKey(processor);
  }

  /** With {@code sharesGroup}, a signal to the program's process group would reach the gate too. */
  static byte[] program(String processor, boolean sharesGroup) {
    Processor cpu = requireNonNull(PROCESSORS.get(processor));
    var filter = new SyscallFilter();
    // A 32-bit call has other numbers, and would pass every check below.
    filter.add(LOAD, 0, 0, ARCH).add(JUMP_IF_EQUAL, 1, 0, cpu.arch()).add(RETURN, 0, 0, ENOSYS);
    filter.add(LOAD, 0, 0, NUMBER).add(JUMP_IF_AT_LEAST, 0, 1, X32_CALLS).add(RETURN, 0, 0, ENOSYS);
    // io_uring opens sockets without the socket call.
    filter.answerIf(IO_URING_SETUP, ENOSYS);
    cpu.keyCalls().forEach(call -> filter.answerIf(call, ENOSYS));
    filter.refuse(cpu.ioctl(), SECOND_ARGUMENT, List.of(TIOCSTI, TIOCLINUX));
    filter.refuse(cpu.socket(), FIRST_ARGUMENT, List.of(AF_VSOCK));
    if (sharesGroup) {
      int rest = 2 * HARMLESS_SIGNALS.size() + 2;
      filter.add(JUMP_IF_EQUAL, 0, rest + 2, cpu.kill());
      filter.add(LOAD, 0, 0, FIRST_ARGUMENT).add(JUMP_IF_EQUAL, 0, rest, 0);
      filter.add(LOAD, 0, 0, SECOND_ARGUMENT);
      HARMLESS_SIGNALS.forEach(signal -> filter.answerIf(signal, ALLOW));
      filter.add(RETURN, 0, 0, EPERM);
    }
    filter.add(RETURN, 0, 0, ALLOW);
    return Arrays.copyOf(filter.code.array(), filter.code.position());
  }

  private void refuse(int call, int argument, List<Integer> values) {
    add(JUMP_IF_EQUAL, 0, 2 * values.size() + 2, call).add(LOAD, 0, 0, argument);
    values.forEach(value -> answerIf(value, EPERM));
    add(RETURN, 0, 0, ALLOW);
  }

  private void answerIf(int value, int answer) {
    add(JUMP_IF_EQUAL, 0, 1, value).add(RETURN, 0, 0, answer);
  }

  private SyscallFilter add(int operation, int skipIfTrue, int skipIfFalse, int operand) {
    code.putShort((short) operation).put((byte) skipIfTrue).put((byte) skipIfFalse).putInt(operand);
    return this;
  }
}
