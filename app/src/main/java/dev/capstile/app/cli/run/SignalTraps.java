package dev.capstile.app.cli.run;

import static java.util.Objects.requireNonNull;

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
