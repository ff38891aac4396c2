package dev.capstile.internal.mapping;

import static dev.capstile.internal.mapping.MappingFixtures.NO_OWN_FILES;
import static dev.capstile.internal.mapping.MappingFixtures.demand;
import static dev.capstile.internal.mapping.MappingFixtures.json;
import static dev.capstile.internal.mapping.MappingFixtures.needing;
import static dev.capstile.internal.mapping.MappingFixtures.resources;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.call.Call;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.rules.Need;
import dev.capstile.internal.source.Origin;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MappingTest {
  @Test
  void callToWhichNoNeedAppliesIsAWriteThatTheServersDeniesBlock() throws Refusal {
    var mapping = needing("c on r:{a?}").effect(Effect.READ).serverCapabilities(List.of("c", "d"));
    ResolvedNeeds demand = demand(mapping, "{}");
    assertThat(demand.effect()).isEqualTo(Effect.WRITE);
    assertThat(demand.needs())
        .containsExactly(
            Need.of("tool.s.t", null),
            new Need("c", null, Need.Kind.UNLESS_DENIED, null),
            new Need("d", null, Need.Kind.UNLESS_DENIED, null));
  }

  @Test
  void javaToolWithNoNeedsIsAWriteUnderItsOwnName() throws Refusal {
    ResolvedNeeds demand = demand(Mapping.builder("", "clock").effect(Effect.READ), "{}");
    assertThat(demand.effect()).isEqualTo(Effect.WRITE);
    assertThat(demand.needs()).containsExactly(Need.of("tool.clock", null));
  }

  @Test
  void needAppliesUnlessItsConditionIsFalse() throws Refusal {
    var mapping =
        needing("c on r:always")
            .need(new NeedSpec("c on r:forced", "args.force", false, Origin.CODE));
    assertThat(resources(demand(mapping, "{'force':false}"))).containsExactly("r:always");
    for (String args : List.of("{'force':true}", "{'force':'no'}", "{}")) {
      assertThat(resources(demand(mapping, args))).containsExactly("r:always", "r:forced");
    }
  }

  @Test
  void toolCouldPassOnlyWithEveryNeedThatAlwaysApplies() {
    Mapping edit = needing("read on r:{a}", "write on r:{a}", "notify on r:{cc?}").build();
    assertThat(edit.couldPass(shape -> shape.name().equals("write"))).isFalse();
    assertThat(edit.couldPass(shape -> !shape.name().equals("notify"))).isTrue();

    Mapping readMany = needing("read on r:{a[]}").build();
    assertThat(readMany.couldPass(shape -> shape.name().equals("read"))).isTrue();
    assertThat(readMany.couldPass(shape -> shape.name().equals("write"))).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'type':'object'}",
        "{'properties':{'path':{}},'additionalProperties':false}",
        "{'properties':{'dryRun':false},'patternProperties':{'^x':{},'(':{}}}",
        "{'$ref':'#/$defs/a','$defs':{'a':{'$ref':'#/$defs/a'}}}"
      })
  void undeclaredArgumentBlocksAWriteButNotARead(String schema) throws Refusal {
    assertThat(withDryRun(Effect.READ, schema).args()).containsKey("dryRun");
    assertThatThrownBy(() -> withDryRun(Effect.WRITE, schema))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith("argument \"dryRun\"");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'properties':{'dryRun':{}}}",
        "{'additionalProperties':true}",
        "{'additionalProperties':{'type':'boolean'}}",
        "{'patternProperties':{'^dry':{}}}",
        "{'anyOf':[{'$ref':'#/$defs/a'}],'$defs':{'a':{'properties':{'dryRun':true}}}}"
      })
  void schemaMayAdmitAnArgumentInAnyOfItsWays(String schema) throws Refusal {
    assertThat(withDryRun(Effect.WRITE, schema).args()).containsKey("dryRun");
  }

  private static ResolvedNeeds withDryRun(Effect effect, String schema) throws Refusal {
    Call call = Call.of("t", Map.of("dryRun", true));
    return needing("c").effect(effect).build().resolve(call, json(schema), NO_OWN_FILES);
  }
}
