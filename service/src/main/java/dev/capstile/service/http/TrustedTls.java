package dev.capstile.service.http;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocket;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.client5.http.ssl.DefaultHostnameVerifier;
import org.apache.hc.client5.http.ssl.HostnameVerificationPolicy;
import org.apache.hc.client5.http.ssl.TlsSocketStrategy;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;

/** Makes TLS handshakes. Certificates are slow to load, so they wait for the first one. */
final class TrustedTls implements TlsSocketStrategy {
  private final Authorities own;
  private final @Nullable String certFile;
  private @Nullable TlsSocketStrategy loaded;

  /** {@code certFile} is the value of {@code SSL_CERT_FILE}. */
  TrustedTls(Authorities own, @Nullable String certFile) {
    this.own = own;
    this.certFile = certFile;
  }

  @Override
  public SSLSocket upgrade(
      Socket socket, String host, int port, @Nullable Object attachment, HttpContext context)
      throws IOException {
    return load().upgrade(socket, host, port, attachment, context);
  }

  private synchronized TlsSocketStrategy load() throws IOException {
    if (loaded == null) {
      try {
        // HttpClient checks the host's name, because the JDK refuses any with an underscore.
        loaded =
            new DefaultClientTlsStrategy(
                own.contextWith(machines()),
                HostnameVerificationPolicy.CLIENT,
                new DefaultHostnameVerifier());
      } catch (GeneralSecurityException e) {
        throw new SSLException(e);
      }
    }
    return loaded;
  }

  private Authorities machines() throws RequestFailure {
    try {
      return certFile == null || certFile.isBlank()
          ? Authorities.NONE
          : Authorities.read(Path.of(certFile));
    } catch (IOException | InvalidPathException e) {
      throw RequestFailure.unsent("SSL_CERT_FILE " + e.getMessage());
    }
  }
}
