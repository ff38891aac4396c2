package dev.capstile.service.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** Certificate authorities that are trusted beside the JVM's own. */
public record Authorities(List<Certificate> certificates) {
  static final Authorities NONE = new Authorities(List.of());

  /** Twenty times the bundle that Linux ships. */
  private static final int MAX_BYTES = 4 << 20;

  private static final Pattern PEM =
      Pattern.compile("-----BEGIN (?:TRUSTED |X509 )?CERTIFICATE-----([^-]*)-----END");

  /**
   * Reads PEM certificates, whatever stands between them, or one in DER.
   *
   * @throws IOException with words that can follow the name of the setting
   */
  public static Authorities read(Path file) throws IOException {
    if (!Files.isRegularFile(file) || !Files.isReadable(file) || Files.size(file) > MAX_BYTES) {
      throw new IOException("must be a file of at most 4 MiB that this user can read");
    }
    byte[] content = Files.readAllBytes(file);
    List<Certificate> found = new ArrayList<>();
    try {
      // Without its zero bytes, a file that was saved as UTF-16 reads the same.
      Matcher block = PEM.matcher(new String(content, ISO_8859_1).replace("\0", ""));
      while (block.find()) {
        found.add(certificate(Base64.getMimeDecoder().decode(block.group(1))));
      }
      return new Authorities(found.isEmpty() ? List.of(certificate(content)) : List.copyOf(found));
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw new IOException("must hold whole certificates, in PEM", e);
    }
  }

  /** A context that trusts these, the {@code others} and the JVM's own. */
  SSLContext contextWith(Authorities others) throws GeneralSecurityException, IOException {
    List<Certificate> all = new ArrayList<>(certificates);
    all.addAll(others.certificates);
    if (all.isEmpty()) {
      return SSLContext.getDefault();
    }
    var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init((KeyStore) null);
    all.addAll(List.of(((X509TrustManager) trust.getTrustManagers()[0]).getAcceptedIssuers()));
    var store = KeyStore.getInstance(KeyStore.getDefaultType());
    store.load(null, null);
    for (int i = 0; i < all.size(); i++) {
      store.setCertificateEntry(Integer.toString(i), all.get(i));
    }
    trust.init(store);
    var context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    return context;
  }

  private static Certificate certificate(byte[] der) throws GeneralSecurityException {
    return CertificateFactory.getInstance("X.509")
        .generateCertificate(new ByteArrayInputStream(der));
  }
}
