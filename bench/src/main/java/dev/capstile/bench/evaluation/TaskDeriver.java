package dev.capstile.bench.evaluation;

import dev.capstile.Task;
import java.util.List;

/** Derives a task from needs, in the same way for every suite. */
final class TaskDeriver {
  private TaskDeriver() {}

  /**
   * A task that requires just these needs, which are spelt as a dry run spells them. Each target is
   * passed as a parameter, and so is literal.
   */
  static Task to(String name, List<String> needs) {
    Task task = Task.named(name);
    for (int i = 0; i < needs.size(); i++) {
      String need = needs.get(i);
      int path = need.indexOf(':') + 1;
      String parameter = "target" + i;
      task =
          path == 0
              ? task.requires(need)
              : task.requires(need.substring(0, path) + "{+" + parameter + "}")
                  .with(parameter, need.substring(path));
    }
    return task;
  }
}
