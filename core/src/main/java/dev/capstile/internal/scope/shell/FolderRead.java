package dev.capstile.internal.scope.shell;

import java.util.List;

/**
 * A command's way through some folders.
 *
 * @param places the words that may name them
 * @param from where those words start
 * @param onlyLists whether it prints the files' names, and opens none
 */
record FolderRead(
    List<Word> places, WorkingFolders from, FileSelection selection, boolean onlyLists) {
  static final Word HERE = new Word(".");

  static List<Word> orHere(List<Word> places) {
    return places.isEmpty() ? List.of(HERE) : places;
  }
}
