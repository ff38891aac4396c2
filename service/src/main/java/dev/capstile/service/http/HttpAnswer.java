package dev.capstile.service.http;

import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.hc.client5.http.entity.DeflateInputStream;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.HttpClientConnection;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** A response whose body is still to be read. Closing its {@link RoundTrip} drops the rest. */
public final class HttpAnswer {
  /** A stream's end follows its last message at once, or one retransmission later. */
  private static final Timeout END_FOLLOWS = Timeout.ofSeconds(1);

  /** Room for a redirect's page, or the blank lines with which some servers end a stream. */
  private static final int MAX_LEFT_OVER = 512;

  private final ClassicHttpResponse head;
  private final HttpClientConnection connection;
  private final InputStream wire;
  private @Nullable InputStream decoded;

  /** Once this is true, the connection may be serving another request. */
  private boolean ended;

  HttpAnswer(ClassicHttpResponse head, HttpClientConnection connection) throws IOException {
    this.head = head;
    this.connection = connection;
    HttpEntity entity = head.getEntity();
    ended = entity == null || !entity.isStreaming();
    wire = ended ? InputStream.nullInputStream() : new Wire(entity.getContent());
  }

  public int status() {
    return head.getCode();
  }

  /** The first header of this name. */
  public @Nullable String header(String name) {
    Header header = head.getFirstHeader(name);
    return header == null ? null : header.getValue();
  }

  /** Every header of this name. */
  public List<String> headers(String name) {
    return Stream.of(head.getHeaders(name)).map(Header::getValue).toList();
  }

  /** The body, unpacked as it is read, so that a reader's limit counts the unpacked bytes. */
  public InputStream body() throws IOException {
    if (decoded == null) {
      String encoding = header("Content-Encoding");
      decoded = encoding == null ? wire : unpacked(encoding.toLowerCase(Locale.ROOT));
    }
    return decoded;
  }

  /** The whole body; throws if it is longer than {@code maxBytes}. */
  public byte[] readAll(int maxBytes) throws IOException {
    byte[] content = body().readNBytes(maxBytes + 1);
    if (content.length > maxBytes) {
      throw new IOException("its answer is longer than " + maxBytes + " bytes");
    }
    finish();
    return content;
  }

  /** Keeps the connection for another request, if the body ends here and the server allows it. */
  public void finish() {
    if (!ended) {
      try {
        connection.setSocketTimeout(END_FOLLOWS);
        var _ = wire.readNBytes(MAX_LEFT_OVER);
      } catch (IOException _) {
        // It is closed with the trip.
      }
    }
  }

  private InputStream unpacked(String encoding) throws IOException {
    var packed = new PushbackInputStream(wire);
    int first = packed.read();
    if (first < 0) {
      return wire;
    }
    packed.unread(first);
    return switch (encoding) {
      case "gzip", "x-gzip" -> new GZIPInputStream(packed);
      case "deflate" -> new DeflateInputStream(packed);
      case "br", "zstd", "compress" -> throw new IOException("it is compressed with " + encoding);
      default -> packed; // Such as "identity", or a charset in the wrong header.
    };
  }

  /** Notes the end. It cannot be closed, since HttpClient would then read an endless body. */
  private final class Wire extends InputStream {
    private final InputStream content;

    Wire(InputStream content) {
      this.content = content;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      int count = ended ? -1 : content.read(into, offset, length);
      ended = count < 0;
      return count;
    }
  }
}
