package dev.capstile.internal.mapping;

import static dev.capstile.internal.mapping.MappingFixtures.NO_OWN_FILES;
import static dev.capstile.internal.mapping.MappingFixtures.assertRefused;
import static dev.capstile.internal.mapping.MappingFixtures.demand;
import static dev.capstile.internal.mapping.MappingFixtures.json;
import static dev.capstile.internal.mapping.MappingFixtures.needing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.call.Call;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.source.Origin;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArgumentNamesTest {
  private static final String MISREAD = "might take it for";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {repo} | {'repo':'web','Repo':'secret'}
          {ref=main} | {'Ref':'secret'}
          {task?} | {'taſk':'secret'}
          {task?} | {'tas\u212A':'secret'}
          {repo_id?} | {'repoId':'secret'}
          {repo_id?} | {'repo-id':'secret'}
          {repo} | {'repo':'web','repo[]':'secret'}
          {a.b?} | {'a':{'B':'secret'}}
          {files[].path} | {'files':[{'path':'a'},{'path':'a','PATH':'secret'}]}
          """)
  void readIsRefusedForALookalikeOfWhatANeedNames(String placeholder, String args) {
    var mapping = needing("c on r:" + placeholder).effect(Effect.READ);
    assertRefused(mapping, args, Reason.INVALID_ARGUMENTS, MISREAD);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          has(args.force) | {'NAME':true}
          'force' in args | {'NAME':true}
          args['o']['force'] == true | {'o':{'NAME':true}}
          args.exists(key, key == 'force') | {'NAME':true}
          ['force'].exists(key, key in args.o) | {'o':{'NAME':true}}
          args.l.filter(e, has(e.a)).exists(e, has(e.force)) | {'l':[{'NAME':true}]}
          args.m.exists(key, has(args.m[key].force)) | {'m':{'a':{'NAME':true},'A':{}}}
          has(args.l[0].force) | {'l':[{'NAME':true}]}
          """)
  void lookalikeOfWhatAConditionNamesIsRefused(String when, String args) throws Refusal {
    var mapping = needing("c").need(new NeedSpec("forced", when, false, Origin.CODE));
    assertRefused(mapping, args.replace("NAME", "Force"), Reason.INVALID_ARGUMENTS, MISREAD);
    assertThat(demand(mapping, args.replace("NAME", "force")).needs()).isNotEmpty();
  }

  @Test
  void lookalikeOfADedupeKeyOrAPreviewsSwitchIsRefused() {
    var mapping =
        needing("c")
            .dedupe(new RetrySettings.Dedupe(List.of("order.id"), Duration.ofDays(1)))
            .preview(new PreviewArguments(Map.of("dryRun", true)));
    assertRefused(mapping, "{'order':{'id':1,'ID':2}}", Reason.INVALID_ARGUMENTS, MISREAD);
    assertRefused(mapping, "{'dry_run':false}", Reason.INVALID_ARGUMENTS, MISREAD);
  }

  @Test
  void dataThatNothingChecksMayHoldAnyNames() throws Refusal {
    String args = "{'repo':'web','files':{'README':'','readme':'','Repo':''},'id':1,'_id':2}";
    assertThat(demand(needing("c on r:{repo}"), args).args()).isEqualTo(json(args));
  }

  @Test
  void schemaSaysWhichNamesMatterAndWhichTheToolTellsApart() throws Refusal {
    Map<String, Object> schema =
        json(
            "{'properties':{'n':{},'N':{},'headers':{'additionalProperties':{}},"
                + "'lines':{'items':{'$ref':'#/$defs/line'}}},"
                + "'$defs':{'line':{'properties':{'amount':{'maximum':5}}}}}");
    Mapping mapping = needing("c on r:{n}").build();
    Map<String, Object> sound = json("{'n':1,'N':2,'headers':{'ETag':'','etag':''}}");
    Call misspelt = Call.of("t", json("{'n':1,'lines':[{'Amount':5000}]}"));

    assertThat(mapping.resolve(Call.of("t", sound), schema, NO_OWN_FILES).args()).isEqualTo(sound);
    assertThatThrownBy(() -> mapping.resolve(misspelt, schema, NO_OWN_FILES))
        .hasMessageContaining(MISREAD + " \"amount\"");
  }

  @Test
  void withNoSchemaTwoArgumentsMayNotDifferOnlyInCase() {
    assertRefused(needing("c"), "{'amount':1,'Amount':5000}", Reason.INVALID_ARGUMENTS, MISREAD);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'dryRun':true}",
        "{'dry_run':'All'}",
        "{'validateOnly':1}",
        "{'preview':true}",
        "{'mode':'dry-run'}"
      })
  void madeUpDryRunBlocksAWriteWithNoSchema(String args) throws Refusal {
    assertRefused(needing("c"), args, Reason.INVALID_ARGUMENTS, "does not declare it");
    assertThat(demand(needing("c").effect(Effect.READ), args).args()).isEqualTo(json(args));
    var previewed = needing("c").preview(new PreviewArguments(json(args)));
    assertThat(demand(previewed, args).args()).isEqualTo(json(args));
  }

  @Test
  void otherArgumentsOfAWriteWithNoSchemaPass() throws Refusal {
    String args = "{'note':'a','dryRun':false,'preview':'Dear Ann','mode':'fast'}";
    assertThat(demand(needing("c"), args).args()).isEqualTo(json(args));
  }
}
