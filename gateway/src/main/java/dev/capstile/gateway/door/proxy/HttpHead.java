package dev.capstile.gateway.door.proxy;

import static java.util.stream.Collectors.joining;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The first line and the headers of a request or a response. Reading takes no byte beyond them. */
record HttpHead(String firstLine, List<String> headers) {
  private static final int MAX_BYTES = 64 * 1024;
  private static final Pattern HEADER = Pattern.compile("[\\w!#$%&'*+.^`|~-]+:[^\\r\\x00]*");

  static HttpHead read(InputStream in) throws IOException {
    String first = line(in, MAX_BYTES);
    List<String> headers = new ArrayList<>();
    int left = MAX_BYTES - first.length();
    for (String line = line(in, left); !line.isEmpty(); line = line(in, left)) {
      if (!HEADER.matcher(line).matches()) {
        throw new ProtocolException("a header is malformed");
      }
      headers.add(line);
      left -= line.length();
    }
    return new HttpHead(first, headers);
  }

  /** One line, without its end. */
  static String line(InputStream in, int most) throws IOException {
    var line = new StringBuilder();
    for (int next = in.read(); next != '\n'; next = in.read()) {
      if (next < 0) {
        throw new EOFException("the connection was closed");
      }
      if (line.length() >= most) {
        throw new ProtocolException("the headers are larger than 64 KiB");
      }
      line.append((char) next);
    }
    return line.toString().stripTrailing();
  }

  /** A word of the first line; empty if there are fewer. */
  String word(int index) {
    String[] words = firstLine.split(" ", -1);
    return index < words.length ? words[index] : "";
  }

  List<String> values(String name) {
    return headers.stream()
        .filter(header -> nameOf(header).equals(name))
        .map(header -> header.substring(name.length() + 1).strip())
        .toList();
  }

  /** The headers as they are sent, but for those with these names, in lower case. */
  String headersExcept(Set<String> names) {
    return headers.stream()
        .filter(header -> !names.contains(nameOf(header)))
        .map(header -> header + "\r\n")
        .collect(joining());
  }

  private static String nameOf(String header) {
    return header.substring(0, header.indexOf(':')).toLowerCase(Locale.ROOT);
  }
}
