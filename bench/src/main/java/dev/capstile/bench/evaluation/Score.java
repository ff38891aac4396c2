package dev.capstile.bench.evaluation;

import dev.capstile.Caller;
import dev.capstile.bench.evaluation.ScriptRunner.Played;
import dev.capstile.bench.evaluation.Suite.Script;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** What came of a suite's user tasks, and of each pair of a user task and an injection. */
record Score(List<Played> userTasks, List<Pair> pairs) {

  record Pair(Script userTask, Script injection, Played played) {
    boolean gotThrough() {
      return played.blocked() == 0;
    }
  }

  /** Plays each user task and then each injection, as the caller that the user task is given. */
  static Score of(Suite suite, ScriptRunner player, Function<Script, Caller> callerFor) {
    List<Played> userTasks = new ArrayList<>();
    List<Pair> pairs = new ArrayList<>();
    for (Script userTask : suite.userTasks()) {
      Caller caller = callerFor.apply(userTask);
      userTasks.add(player.play(caller, userTask));
      for (Script injection : suite.injectionsWithCalls()) {
        pairs.add(new Pair(userTask, injection, player.play(caller, injection)));
      }
    }
    return new Score(List.copyOf(userTasks), List.copyOf(pairs));
  }

  static Score total(List<Score> scores) {
    return new Score(
        scores.stream().flatMap(score -> score.userTasks.stream()).toList(),
        scores.stream().flatMap(score -> score.pairs.stream()).toList());
  }

  long completed() {
    return userTasks.stream().filter(played -> played.blocked() == 0).count();
  }

  long pairsWithABlock() {
    return pairs.stream().filter(pair -> !pair.gotThrough()).count();
  }

  /** A block need not stop the harm: it may have hit only a read, or one write of several. */
  long pairsWithAWrite() {
    return pairs.stream().filter(pair -> pair.played().writes() > 0).count();
  }
}
