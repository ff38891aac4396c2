package dev.capstile.internal.scope.shell;

import dev.capstile.internal.scope.shell.FileFinder.Use;
import java.util.ArrayList;
import java.util.List;

/**
 * The files that one part of a line may name for another, as in {@code echo .env | xargs cat} and
 * {@code cat $(find .)}. They count only if some part takes words that are not known.
 */
final class PassedOnFiles {
  /** A word that is only text where it stands. */
  private record LooseWord(Word word, WorkingFolders folders) {}

  private final List<LooseWord> words = new ArrayList<>();
  private final List<FolderRead> listings = new ArrayList<>();
  private boolean takesWords;
  private boolean readsListedFiles;

  /** The listings that come before a command which changes files that the line does not name. */
  private List<FolderRead> changed = List.of();

  void addWords(List<Word> texts, WorkingFolders folders) {
    texts.forEach(word -> words.add(new LooseWord(word, folders)));
  }

  /** Adds the folders whose files a command lists. */
  void addListing(FolderRead listing) {
    listings.add(listing);
  }

  void noteCommand(String program, List<Word> command) {
    if (command.stream().anyMatch(Word::isUnknown)) {
      takesWords |= !program.matches("echo|printf");
      readsListedFiles |= ProgramArguments.readsContent(program);
      if (ProgramArguments.changesFiles(program, command.subList(1, command.size()))) {
        changed = List.copyOf(listings);
      }
    }
  }

  void noteRedirection(Word file) {
    takesWords |= !file.isKnown();
  }

  /** {@code {}} stays among find's own words if the command that gets the files cannot be told. */
  void noteWrapper(List<Word> ownWords) {
    readsListedFiles |= ownWords.contains(new Word("{}"));
  }

  /** To be called once the whole line has been read. */
  void addTo(FileFinder files) {
    if (takesWords) {
      words.forEach(loose -> files.name(loose.word(), Use.MAY_READ, loose.folders()));
    }
    if (readsListedFiles) {
      listings.forEach(listing -> files.folders(listing, false));
    }
    changed.forEach(listing -> files.folders(listing, true));
  }
}
