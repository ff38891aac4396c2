package dev.capstile.internal.scope.shell;

import java.util.ArrayList;
import java.util.List;

/**
 * The words of a git command, split at its subcommand.
 *
 * @param folders the value of each {@code -C}, which git enters one after the other
 * @param otherWords all words but each {@code -C} and its value
 * @param subcommand empty if there is none
 * @param arguments the words after the subcommand
 */
record GitCommand(
    List<Word> folders, List<Word> otherWords, String subcommand, List<Word> arguments) {

  static GitCommand of(List<Word> words) {
    List<Word> folders = new ArrayList<>();
    List<Word> others = new ArrayList<>();
    int at = 0;
    for (; at + 1 < words.size() && words.get(at).isOption(); at++) {
      Word option = words.get(at);
      if (option.marked().equals("-C")) {
        folders.add(words.get(++at));
      } else if (option.marked().matches("-c|--(?:git-dir|work-tree|namespace)")) {
        others.addAll(List.of(option, words.get(++at)));
      } else {
        others.add(option);
      }
    }
    others.addAll(words.subList(at, words.size()));
    return at == words.size()
        ? new GitCommand(folders, others, "", List.of())
        : new GitCommand(
            folders, others, words.get(at).marked(), words.subList(at + 1, words.size()));
  }
}
