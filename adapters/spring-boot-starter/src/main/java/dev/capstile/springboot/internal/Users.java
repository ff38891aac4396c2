package dev.capstile.springboot.internal;

import dev.capstile.internal.call.Identity;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Who is signed in. This default is for an application without Spring Security. */
interface Users {
  Users NONE = new Users() {};

  record User(String name, List<String> groups) {}

  /** Runs work as some user, and leaves the thread as it was. */
  interface RunAs {
    <T> T run(Supplier<T> work);
  }

  /** Empty only if the application has no users at all. */
  default Optional<User> signedIn() {
    return Optional.empty();
  }

  /** As whoever is signed in on this thread now. */
  default RunAs asSignedIn() {
    return Supplier::get;
  }

  /** As the actor of a call that was made earlier. */
  default RunAs asActorOf(Identity caller) {
    return Supplier::get;
  }
}
