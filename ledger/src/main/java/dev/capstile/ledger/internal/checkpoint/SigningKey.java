package dev.capstile.ledger.internal.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.capstile.ledger.internal.files.DiskSync;
import dev.capstile.ledger.internal.files.GitIgnore;
import dev.capstile.ledger.internal.files.PrivateFiles;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import java.util.List;

/** An Ed25519 key pair. Its file has two lines of base64: the public key, then the private. */
final class SigningKey {
  private static final String ALGORITHM = "Ed25519";

  private final String publicKey;
  private final String privateKey;

  private SigningKey(String publicKey, String privateKey) {
    this.publicKey = publicKey;
    this.privateKey = privateKey;
  }

  static SigningKey read(Path file) throws IOException {
    List<String> lines = Files.readAllLines(file);
    if (lines.size() < 2) {
      throw new IOException("it does not hold a key pair");
    }
    return new SigningKey(lines.get(0), lines.get(1));
  }

  static SigningKey readOrCreate(Path file) throws IOException, GeneralSecurityException {
    if (Files.notExists(file)) {
      create(file);
    }
    return read(file);
  }

  /** Whether the holder of {@code publicKey} signed {@code text}; false if either is malformed. */
  static boolean verifies(String publicKey, String text, String signature) {
    try {
      var verifier = Signature.getInstance(ALGORITHM);
      var key = new X509EncodedKeySpec(Base64.getDecoder().decode(publicKey));
      verifier.initVerify(KeyFactory.getInstance(ALGORITHM).generatePublic(key));
      verifier.update(text.getBytes(UTF_8));
      byte[] bytes = Base64.getDecoder().decode(signature);
      // The last digit of base64 has spare bits, and a change to those is an edit too.
      return base64(bytes).equals(signature) && verifier.verify(bytes);
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      return false;
    }
  }

  String publicKey() {
    return publicKey;
  }

  String sign(String text) throws GeneralSecurityException {
    var signer = Signature.getInstance(ALGORITHM);
    var key = new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(privateKey));
    signer.initSign(KeyFactory.getInstance(ALGORITHM).generatePrivate(key));
    signer.update(text.getBytes(UTF_8));
    String signature = base64(signer.sign());
    if (!verifies(publicKey, text, signature)) {
      throw new GeneralSecurityException("its two keys are not a pair");
    }
    return signature;
  }

  /** The file appears whole or not at all, and never replaces one that may have signed already. */
  private static void create(Path file) throws IOException, GeneralSecurityException {
    KeyPair pair = KeyPairGenerator.getInstance(ALGORITHM).generateKeyPair();
    PrivateFiles.createFolderOf(file);
    GitIgnore.cover(file);
    Path temp =
        Files.createTempFile(
            requireNonNull(file.getParent()),
            file.getFileName() + "-",
            "",
            PrivateFiles.ownerOnly(file));
    try {
      Files.write(
          temp,
          List.of(base64(pair.getPublic().getEncoded()), base64(pair.getPrivate().getEncoded())));
      DiskSync.sync(temp);
      Files.createLink(file, temp);
    } catch (FileAlreadyExistsException lostTheRace) {
      // Another process made the key first, and that one counts.
    } finally {
      Files.delete(temp);
    }
  }

  private static String base64(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }
}
