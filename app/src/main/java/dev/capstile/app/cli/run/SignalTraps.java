package dev.capstile.app.cli.run;

import static java.util.Objects.requireNonNull;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Handles signals until it is closed. Only {@code sun.misc.Signal} can. It is supported, but the
 * compiler's warning about it cannot be turned off, so it is called by reflection.
 */
final class SignalTraps implements AutoCloseable {
  private static final int SIGQUIT = 3;
  private static final long SIG_IGN = 1;

  private final Map<Object, Object> before = new HashMap<>();
  private final Method handle;

  /** {@code handler} is given the name of each signal that comes, such as {@code TERM}. */
  SignalTraps(Collection<String> names, Consumer<String> handler) {
    try {
      Class<?> signalType = Class.forName("sun.misc.Signal");
      Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
      handle = signalType.getMethod("handle", signalType, handlerType);
      for (String name : names) {
        Object signal = signalType.getConstructor(String.class).newInstance(name);
        Object trap =
            Proxy.newProxyInstance(
                SignalTraps.class.getClassLoader(),
                new Class<?>[] {handlerType},
                (_, _, _) -> {
                  handler.accept(name);
                  return name;
                });
        before.put(signal, requireNonNull(handle.invoke(null, signal, trap)));
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this Java cannot handle signals", e);
    }
  }

  /**
   * Ignores SIGQUIT from here on, at which the JVM would print all its threads. The JVM lets no
   * Java code handle that signal, so the C library is asked.
   */
  @SuppressWarnings("restricted")
  static void ignoreQuit() {
    Linker linker = Linker.nativeLinker();
    MethodHandle signal =
        linker.downcallHandle(
            linker.defaultLookup().findOrThrow("signal"),
            FunctionDescriptor.ofVoid(ValueLayout.JAVA_INT, ValueLayout.JAVA_LONG));
    try {
      signal.invokeExact(SIGQUIT, SIG_IGN);
    } catch (Throwable e) {
      throw new LinkageError("this Java cannot ignore a signal", e);
    }
  }

  @Override
  public void close() {
    try {
      for (var earlier : before.entrySet()) {
        handle.invoke(null, earlier.getKey(), earlier.getValue());
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this Java cannot handle signals", e);
    }
  }
}
