package dev.capstile.e2e.compatibility;

import static java.util.stream.Collectors.toCollection;

import dev.capstile.e2e.support.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A part of the public surface, as sorted lines of which each is one promise. */
@SuppressWarnings("ImmutableEnumChecker") // The suppliers have no state.
enum Listing {
  JAVA(JavaApiListing::lines),
  COMMANDS(CommandListing::lines),
  HTTP(RouteListing::lines),
  CONFIGURATION(ConfigurationListing::lines);

  private final Supplier<Stream<String>> source;

  Listing(Supplier<Stream<String>> source) {
    this.source = source;
  }

  /** From the top of the checkout. */
  String fileName() {
    return "compatibility/" + name().toLowerCase(Locale.ROOT) + ".txt";
  }

  Path file() {
    return Checkout.file(fileName());
  }

  /** What the checked-in file promises. */
  SortedSet<String> listed() throws IOException {
    return Files.readAllLines(file()).stream()
        .filter(line -> !line.isBlank())
        .collect(toCollection(TreeSet::new));
  }

  /** What this build has. */
  SortedSet<String> built() {
    return source.get().collect(toCollection(TreeSet::new));
  }
}
