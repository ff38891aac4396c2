package dev.capstile.internal.scope.shell;

import dev.capstile.internal.scope.shell.LinePart.WalksFolder;
import java.nio.file.Path;

/**
 * A file or folder that a program comes to as it goes through a folder, or that folder itself.
 *
 * @param below its path within {@code top}, after a slash; empty for the top itself
 * @param isFolder also true for a link to a folder
 */
public record FolderEntry(
    WalksFolder top, Path path, String below, boolean isFolder, boolean isLink) {

  /** Its last name as the program sees it. */
  public String name() {
    String text = isTop() ? top.spelt() : below;
    return text.substring(text.lastIndexOf('/') + 1);
  }

  boolean isTop() {
    return below.isEmpty();
  }

  long depth() {
    return below.chars().filter(c -> c == '/').count();
  }

  /** Its path as the program prints it, which starts with the line's own word. */
  String spelt() {
    return top.spelt() + (top.spelt().endsWith("/") && !isTop() ? below.substring(1) : below);
  }

  /** Its shortest path from the program's working folder. */
  String relative() {
    return top.relative().isEmpty() && !isTop() ? below.substring(1) : top.relative() + below;
  }
}
