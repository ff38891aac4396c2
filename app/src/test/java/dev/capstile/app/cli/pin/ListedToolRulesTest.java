package dev.capstile.app.cli.pin;

import static dev.capstile.app.cli.pin.PinFixture.tool;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rules on a tool whose name is not known until its server lists it. */
@Tag("process")
final class ListedToolRulesTest {
  @ParameterizedTest
  @CsvSource({
    "deny, deleteUser, delete_user, denied_by_rule",
    "deny, b__delete_user, delete_user, denied_by_rule",
    "ask, delete_usr, delete_user, pending",
    "deny, get_roles, get_role, success",
    "deny, set_role, get_role, success"
  })
  void aMisspeltNameBindsTheToolThatWasMeantAndNoOther(
      String verdict, String written, String called, String expected, @TempDir Path folder)
      throws IOException {
    PinFixture servers = PinFixture.in(folder);
    servers.offer("b", tool("delete_user", "."), tool("get_role", "."), tool("get_roles", "."));
    servers.edit("[\"*\"]", "[\"*\"], %s: [tool.b.%s]".formatted(verdict, written));

    assertThat(servers.call("b__" + called, "{}")).isEqualTo(expected);
  }
}
