package dev.capstile.internal.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.capstile.call.Call;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.source.InvalidConfiguration;
import dev.capstile.internal.source.Origin;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The input's lines are the scope of a need and two values, which fill the call's arguments. */
public final class NeedScopeTemplateFuzzer {
  private static final Origin ORIGIN = new Origin("capstile.yaml", 3);
  private static final Path BASE = Jimfs.newFileSystem(Configuration.unix()).getPath("/work");

  private NeedScopeTemplateFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String[] lines = (new String(input, UTF_8) + "\n\n").split("\n", -1);
    NeedScopeTemplate template;
    try {
      template = NeedTemplate.parse(new NeedSpec("x on " + lines[0], null, false, ORIGIN)).scope();
    } catch (InvalidConfiguration refusal) {
      assertThat(refusal).hasMessageStartingWith(ORIGIN + ": ");
      return;
    }
    if (template == null) {
      return;
    }
    assertThat(template.literals()).hasSize(template.placeholders().size() + 1);
    for (Placeholder placeholder : template.placeholders()) {
      assertThat(lines[0]).contains(placeholder.selector().toString());
    }
    String one = lines[1];
    String two = lines[2];
    Map<String, Object> args =
        Json.freezeObject(
            Map.of(
                "a", one,
                "b", two,
                "n", one.length(),
                "l", List.of(one, two),
                "o", Map.of("a", one, "l", List.of(Map.of("a", two), Map.of()))));
    try {
      checkFilling(template, Call.of("tool", args));
    } catch (Refusal refusal) {
      assertThat(refusal.getMessage()).isNotBlank().doesNotEndWith(": null");
    }
  }

  private static void checkFilling(NeedScopeTemplate template, Call call) throws Refusal {
    var filling = new TemplateFiller(call, BASE, BASE);
    if (template.isCommandLine()) {
      assertThat(filling.texts(template)).doesNotContainNull();
      return;
    }
    List<Resource> checked = resources(filling, template);
    for (Resource resource : checked) {
      assertThat(resource.segments()).doesNotContain("", ".", "..");
      assertThat(resource.toString()).startsWith(resource.type() + ":");
    }
    Call sent = call.withTarget("tool", filling.args());
    try {
      assertThat(resources(new TemplateFiller(sent, BASE, BASE), template))
          .as("what the tool is sent names what was checked")
          .isEqualTo(checked);
    } catch (Refusal refusal) {
      // The real path may be too long, or have a slash where the template takes one name.
    }
  }

  private static List<Resource> resources(TemplateFiller filling, NeedScopeTemplate template)
      throws Refusal {
    return filling.fill(template).stream().map(ResolvedResource::resource).toList();
  }
}
