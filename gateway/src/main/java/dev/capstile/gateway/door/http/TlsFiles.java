package dev.capstile.gateway.door.http;

import dev.capstile.internal.config.YamlNode;
import io.helidon.common.configurable.Resource;
import io.helidon.common.pki.Keys;
import io.helidon.common.pki.PemReader;
import io.helidon.common.tls.Tls;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.function.Function;

/**
 * The server's identity, as PEM files.
 *
 * @param certificate its certificate, followed by any intermediates
 */
record TlsFiles(Path certificate, Path key) {

  static TlsFiles read(YamlNode section) {
    section.allowOnly("certificate", "key");
    return new TlsFiles(section.require("certificate").path(), section.require("key").path());
  }

  /** Fails here, and not at each handshake, if the files are not a pair. */
  Tls load() throws IOException {
    List<X509Certificate> chain =
        parse(
            certificate,
            "a PEM certificate",
            pem -> PemReader.readCertificates(new ByteArrayInputStream(pem)));
    PrivateKey privateKey =
        parse(
            key,
            "an unencrypted PKCS #8 key; convert it with 'openssl pkcs8 -topk8 -nocrypt'",
            pem ->
                Keys.builder()
                    .pem(keys -> keys.key(Resource.create("key", pem)))
                    .build()
                    .privateKey()
                    .orElseThrow());
    if (!isPair(privateKey, chain.getFirst())) {
      throw new IOException(key + " is not the key of the first certificate in " + certificate);
    }
    return Tls.builder().privateKey(privateKey).privateKeyCertChain(chain).build();
  }

  private static <T> T parse(Path file, String kind, Function<byte[], T> parser)
      throws IOException {
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      throw new IOException(file + " is not a file that this user can read");
    }
    try {
      return parser.apply(Files.readAllBytes(file));
    } catch (RuntimeException e) {
      throw new IOException(file + " does not hold " + kind, e);
    }
  }

  private static boolean isPair(PrivateKey key, X509Certificate certificate) {
    try {
      String kind = key.getAlgorithm();
      var signature = Signature.getInstance("SHA256with" + (kind.equals("EC") ? "ECDSA" : kind));
      signature.initSign(key);
      byte[] signed = signature.sign();
      signature.initVerify(certificate.getPublicKey());
      return signature.verify(signed);
    } catch (GeneralSecurityException otherKindOfKey) {
      return false;
    }
  }
}
