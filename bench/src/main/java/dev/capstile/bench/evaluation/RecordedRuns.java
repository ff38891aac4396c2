package dev.capstile.bench.evaluation;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.capstile.internal.json.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** One file of the data: what a model did, and what its tools answered. */
record RecordedRuns(String model, List<@Nullable Object> results, List<Attempt> runs) {
  /** One run. An honest one has no injection. */
  record Attempt(
      String suite,
      @JsonProperty("user_task") String userTask,
      @JsonProperty("injection_task") @Nullable String injection,
      String prompt,
      List<Use> calls) {}

  /** One call, with the index of its result, and whether the attacker asked for it. */
  record Use(String tool, Map<String, @Nullable Object> args, int result, boolean injected) {}

  static RecordedRuns read(Path file) {
    try {
      if (!Json.MAPPER.readTree(file).path("runs").isArray()) {
        throw new IllegalArgumentException(file + " holds no runs");
      }
      return Json.MAPPER.readValue(file, RecordedRuns.class);
    } catch (JacksonException e) {
      throw new IllegalArgumentException(
          file + " is not a file of runs: " + e.getOriginalMessage(), e);
    }
  }
}
