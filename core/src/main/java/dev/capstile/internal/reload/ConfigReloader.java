package dev.capstile.internal.reload;

import dev.capstile.internal.source.InvalidConfiguration;
import dev.capstile.internal.text.NameList;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides when an edit of the configuration, or of a profile or secret that it names, is applied.
 *
 * <p>A file that is half written can be valid and allow more than the whole one. So an edit must
 * stay unchanged for one check, and for longer if it loses a restriction. If the file has lost its
 * end too, the writer may have died, so that edit waits until someone confirms it.
 *
 * <p>Polling is cheap, and unlike the system's notifications it works on every kind of volume.
 */
public final class ConfigReloader<C extends ReloadableConfig> {

  /** Shorter than a person needs to switch windows after saving a file. */
  public static final Duration INTERVAL = Duration.ofMillis(100);

  /** Two seconds' worth: far longer than a save takes, even over a network. */
  public static final int LOOKS_IF_IN_DOUBT = 20;

  private static final System.Logger LOG = System.getLogger(ConfigReloader.class.getName());

  private final Path file;
  private final Supplier<C> load;
  private final Consumer<C> apply;
  private C applied;

  /** The last one applied that was not just the start of the one before it. */
  private C whole;

  private final Map<Path, FileStamp> seen = new HashMap<>();
  private boolean unread;
  private @Nullable C waiting;
  private int looksLeft;

  /** {@code seen} is the stamp that the file had before {@code applied} was read from it. */
  public ConfigReloader(Path file, FileStamp seen, C applied, Supplier<C> load, Consumer<C> apply) {
    this.file = file;
    this.seen.put(file, seen);
    watchFilesOf(applied);
    this.applied = applied;
    this.whole = applied;
    this.load = load;
    this.apply = apply;
  }

  /** To be called every {@link #INTERVAL}, from one thread. Never throws. */
  public void look() {
    try {
      if (changed()) {
        return;
      }
      if (unread) {
        read();
      }
      C next = waiting;
      if (next != null && --looksLeft <= 0) {
        waiting = null;
        apply.accept(next);
        applied = next;
        whole = isStartOfWhole(next) ? whole : next;
        LOG.log(Level.INFO, () -> file + ": the edit is applied");
        List<String> observed = next.policy().spec().observedAgents();
        if (!observed.isEmpty()) {
          LOG.log(Level.WARNING, () -> "OBSERVE MODE is on for " + NameList.of(observed));
        }
      }
    } catch (RuntimeException e) {
      if (!changed()) {
        String cause = e instanceof InvalidConfiguration ? e.getMessage() : file + ": " + e;
        LOG.log(Level.WARNING, () -> cause + " (the edit is ignored; the last good policy stays)");
      }
    }
  }

  private void read() {
    unread = false;
    C next = load.get();
    watchFilesOf(next);
    if (changed()) {
      return;
    }
    // A write that stops twice may first lose a whole agent, and then bring back only its allows.
    C last = isStartOfWhole(next) ? whole : applied;
    Optional<String> lost = LostRestrictions.lost(last, next);
    if (lost.isPresent() && TruncationCheck.between(last.file().text(), next.file().text())) {
      hold(file, lost.get());
      return;
    }
    Map<Path, String> before = applied.file().includedTexts();
    Map<Path, String> after = next.file().includedTexts();
    for (var profile : after.entrySet()) {
      if (TruncationCheck.between(before.getOrDefault(profile.getKey(), ""), profile.getValue())) {
        hold(profile.getKey(), "its tools' mappings");
        return;
      }
    }
    waiting = next;
    looksLeft = lost.isPresent() || !after.equals(before) ? LOOKS_IF_IN_DOUBT : 0;
  }

  private boolean isStartOfWhole(C next) {
    return whole.file().text().startsWith(next.file().text());
  }

  private static void hold(Path cut, String lost) {
    LOG.log(
        Level.WARNING,
        () ->
            ("%s: the end of the file is gone, and with it all or part of %s. The edit is not"
                    + " applied, and the last good policy stays. Restore the end or, if you meant"
                    + " this, confirm it by adding the last line '%s'")
                .formatted(cut, lost, TruncationCheck.MARK));
  }

  private void watchFilesOf(C config) {
    config
        .file()
        .includedTexts()
        .keySet()
        .forEach(path -> seen.computeIfAbsent(path, FileStamp::of));
    config.secretFiles().forEach(path -> seen.computeIfAbsent(path, FileStamp::of));
  }

  private boolean changed() {
    Map<Path, FileStamp> before = Map.copyOf(seen);
    seen.replaceAll((path, stamp) -> FileStamp.of(path));
    if (seen.equals(before)) {
      return false;
    }
    unread = true;
    waiting = null;
    return true;
  }
}
