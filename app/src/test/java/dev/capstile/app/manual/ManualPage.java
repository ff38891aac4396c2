package dev.capstile.app.manual;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.text.TextContentRenderer;

/** One Markdown file of the manual. */
record ManualPage(Path file, Node document) {
  /** The top of the checkout. */
  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  /** The page with this path from the top. */
  static ManualPage of(String name) {
    return read(ROOT.resolve(name));
  }

  /** The pages at the top, under {@code docs} and beside the examples. */
  static List<ManualPage> all() throws IOException {
    try (Stream<Path> top = Files.list(ROOT);
        Stream<Path> docs = Files.walk(ROOT.resolve("docs"));
        Stream<Path> examples = Files.walk(ROOT.resolve("examples"), 2)) {
      return Stream.concat(top, Stream.concat(docs, examples))
          .filter(file -> file.toString().endsWith(".md"))
          .sorted()
          .map(ManualPage::read)
          .toList();
    }
  }

  static ManualPage read(Path file) {
    try {
      return new ManualPage(file, Parser.builder().build().parse(Files.readString(file)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The fenced blocks of one language. */
  List<String> blocks(String language) {
    return find(FencedCodeBlock.class)
        .filter(block -> language.equals(block.getInfo()))
        .map(FencedCodeBlock::getLiteral)
        .toList();
  }

  /** What stands between backticks. */
  List<String> spans() {
    return find(Code.class).map(Code::getLiteral).toList();
  }

  /** The targets of links and images, less those on the web. */
  List<String> links() {
    return Stream.concat(
            find(Link.class).map(Link::getDestination),
            find(Image.class).map(Image::getDestination))
        .filter(target -> !target.contains("://"))
        .toList();
  }

  /** The file that one of this page's links leads to. */
  Path target(String link) {
    String path = link.split("#", -1)[0];
    return path.isEmpty() ? file : file.resolveSibling(path).normalize();
  }

  /** The headings, spelt as GitHub spells their anchors. */
  List<String> anchors() {
    return find(Heading.class)
        .map(heading -> TextContentRenderer.builder().build().render(heading).strip())
        .map(text -> text.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private <T> Stream<T> find(Class<T> type) {
    return below(document).filter(type::isInstance).map(type::cast);
  }

  private static Stream<Node> below(Node node) {
    return Stream.iterate(node.getFirstChild(), Objects::nonNull, Node::getNext)
        .flatMap(child -> Stream.concat(Stream.of(child), below(child)));
  }

  @Override
  public String toString() {
    return ROOT.relativize(file).toString();
  }
}
