package dev.capstile.e2e.frameworks;

import dev.capstile.Caller;
import dev.capstile.call.Call;
import java.util.function.UnaryOperator;

/** A framework's own tool-calling loop, with gated tools and a scripted model. */
public interface ToolLoop {
  /** How the application asks. */
  enum Mode {
    PLAIN,
    STREAMING
  }

  /** Makes one request, for a caller or, if that is null, for nobody. */
  ModelScript play(ModelScript script, Mode mode, Caller caller, UnaryOperator<Call> contract);

  default ModelScript play(ModelScript script, Caller caller) {
    return play(script, Mode.PLAIN, caller, UnaryOperator.identity());
  }
}
