package dev.capstile.internal.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.call.Call;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.scope.file.OwnFiles;
import dev.capstile.internal.source.Origin;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Short ways to build a mapping and put a call through it. */
final class MappingFixtures {
  static final OwnFiles NO_OWN_FILES = OwnFiles.of(List.of());

  private MappingFixtures() {}

  static MappingBuilder needing(String... caps) {
    MappingBuilder mapping = Mapping.builder("s", "t");
    Stream.of(caps).forEach(cap -> mapping.need(new NeedSpec(cap, null, false, Origin.CODE)));
    return mapping;
  }

  /** An object from JSON with single quotes. */
  static Map<String, Object> json(String text) {
    return Json.asObject(Json.parse(text.replace('\'', '"')));
  }

  static ResolvedNeeds demand(MappingBuilder mapping, String args) throws Refusal {
    return mapping.build().resolve(Call.of("t", json(args)), Map.of(), NO_OWN_FILES);
  }

  static List<String> resources(ResolvedNeeds demand) {
    return demand.needs().stream().map(need -> String.valueOf(need.resource())).toList();
  }

  static void assertRefused(MappingBuilder mapping, String args, Reason reason, String says) {
    assertThatThrownBy(() -> demand(mapping, args))
        .hasMessageContaining(says)
        .hasMessageNotContaining("secret")
        .isInstanceOfSatisfying(
            Refusal.class, e -> assertThat(e.toOutcome("id").reason()).isEqualTo(reason));
  }
}
