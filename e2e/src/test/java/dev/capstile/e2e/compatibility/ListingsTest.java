package dev.capstile.e2e.compatibility;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The public surface is what the files in {@code compatibility/} say. */
class ListingsTest {

  @ParameterizedTest
  @EnumSource
  void nothingIsRemovedAndEachAdditionIsListed(Listing listing) throws IOException {
    Set<String> listed = listing.listed();
    Set<String> built = listing.built();

    assertThat(only(listed, built))
        .withFailMessage(
            """
            %s promises what this build no longer has:
            %s
            Put it back, or delete those lines and give the upgrade step in CHANGELOG.md.
            """,
            listing.fileName(), only(listed, built))
        .isEmpty();
    assertThat(only(built, listed))
        .withFailMessage(
            """
            This build has what %s does not list:
            %s
            Once released, it must work for ever. If users need it, run
              ./mvnw -Pquick verify -Dtest=UpdateListings
            """,
            listing.fileName(), only(built, listed))
        .isEmpty();
  }

  @Test
  void noMemberNamesAnInternalType() {
    assertThat(JavaApiListing.hidden()).isEmpty();
  }

  private static String only(Set<String> in, Set<String> notIn) {
    return in.stream()
        .filter(line -> !notIn.contains(line))
        .map(line -> "  " + line)
        .collect(joining("\n"));
  }
}
