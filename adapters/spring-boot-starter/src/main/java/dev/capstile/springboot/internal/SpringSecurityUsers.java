package dev.capstile.springboot.internal;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.call.Field;
import dev.capstile.internal.call.Identity;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authentication.AuthenticationCredentialsNotFoundException;
import org.springframework.security.authentication.AuthenticationTrustResolverImpl;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.security.core.context.SecurityContext;
import org.springframework.security.core.context.SecurityContextHolder;

/** Reads and sets Spring Security's context. */
final class SpringSecurityUsers implements Users {
  private static final String ROLE = "ROLE_";

  @Override
  public Optional<User> signedIn() {
    Authentication user = SecurityContextHolder.getContext().getAuthentication();
    // All anonymous users have one name, so they would get each other's stored results.
    if (user == null || !new AuthenticationTrustResolverImpl().isAuthenticated(user)) {
      throw new AuthenticationCredentialsNotFoundException("nobody is signed in");
    }
    List<String> groups =
        user.getAuthorities().stream()
            .flatMap(authority -> Stream.ofNullable(authority.getAuthority()))
            .flatMap(
                name ->
                    name.startsWith(ROLE)
                        ? Stream.of(name, name.substring(ROLE.length()))
                        : Stream.of(name))
            .filter(name -> !name.isBlank())
            .toList();
    return Optional.of(new User(user.getName(), groups));
  }

  @Override
  public RunAs asSignedIn() {
    return as(SecurityContextHolder.getContext().getAuthentication());
  }

  @Override
  public RunAs asActorOf(Identity caller) {
    String actor = caller.bound().get(Field.ACTOR_ID);
    List<String> groups = requireNonNullElse(caller.groups(), List.of());
    List<String> authorities =
        groups.stream().filter(name -> !groups.contains(ROLE + name)).toList();
    return as(
        actor == null
            ? null
            : UsernamePasswordAuthenticationToken.authenticated(
                actor, null, AuthorityUtils.createAuthorityList(authorities)));
  }

  private static RunAs as(@Nullable Authentication user) {
    return new RunAs() {
      @Override
      public <T> T run(Supplier<T> work) {
        SecurityContext before = SecurityContextHolder.getContext();
        SecurityContext during = SecurityContextHolder.createEmptyContext();
        during.setAuthentication(user);
        SecurityContextHolder.setContext(during);
        try {
          return work.get();
        } finally {
          SecurityContextHolder.setContext(before);
        }
      }
    };
  }
}
