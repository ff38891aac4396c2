package dev.capstile.gateway.door.http.oidc;

import static java.util.stream.Collectors.toSet;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.BadJWSException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.DefaultJOSEProcessor;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.SignedJWT;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Refusal;
import dev.capstile.service.token.Issuer.Rejected;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks that the issuer signed a token, with a configured algorithm and as an access token. */
final class SignatureCheck {
  private final IssuerKeys keys;
  private final List<String> algorithms;
  private final EdwardsSignatures edwards;
  private final DefaultJOSEProcessor<SecurityContext> processor = new DefaultJOSEProcessor<>();

  SignatureCheck(String issuer, @Nullable String jwksUri, List<String> algorithms) {
    keys = new IssuerKeys(issuer, jwksUri);
    this.algorithms = algorithms;
    JWKSource<SecurityContext> cached = keys.cached();
    edwards = new EdwardsSignatures(cached);
    processor.setJWSKeySelector(
        new JWSVerificationKeySelector<>(
            algorithms.stream().map(JWSAlgorithm::parse).collect(toSet()), cached));
    processor.setJWSTypeVerifier(
        new DefaultJOSEObjectTypeVerifier<>(
            JOSEObjectType.JWT,
            new JOSEObjectType("at+jwt"),
            new JOSEObjectType("application/at+jwt"),
            null));
  }

  void check(SignedJWT jwt) throws Rejected, Refusal {
    try {
      String algorithm = jwt.getHeader().getAlgorithm().getName();
      if (algorithm.startsWith("Ed") && algorithms.contains(algorithm)) {
        processor.getJWSTypeVerifier().verify(jwt.getHeader().getType(), null);
        if (!edwards.verify(jwt)) {
          throw new BadJOSEException("no key fits");
        }
      } else {
        processor.process(jwt, null);
      }
    } catch (BadJWSException e) {
      throw forged();
    } catch (BadJOSEException | JOSEException e) {
      // No key fits. That is the token's fault only if the issuer has had its say.
      if (keys.areOutOfReach()) {
        throw new Refusal(
            Reason.ISSUER_UNAVAILABLE,
            "the issuer's keys are out of reach, so the token is unchecked");
      }
      throw forged();
    }
  }

  private static Rejected forged() {
    return new Rejected(
        "bad_signature", "the token's signature, algorithm or type is not accepted");
  }
}
