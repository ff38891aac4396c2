package dev.capstile.internal.mapping;

import static dev.capstile.internal.mapping.MappingFixtures.NO_OWN_FILES;
import static dev.capstile.internal.mapping.MappingFixtures.assertRefused;
import static dev.capstile.internal.mapping.MappingFixtures.demand;
import static dev.capstile.internal.mapping.MappingFixtures.needing;
import static dev.capstile.internal.mapping.MappingFixtures.resources;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.rules.Need;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.source.Origin;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NeedTemplateTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " ~ ",
      quoteCharacter = '"',
      textBlock =
          """
          r:{a}/x-{b.c} ~ {'a':'*','b':{'c':'{a}'}} ~ r:*/x-{a}
          r:{a}/{b} ~ {'a':100.0,'b':9007199254740993} ~ r:100/9007199254740993
          {a} ~ {'a':'repo:acme/web'} ~ repo:acme/web
          r:b/{+a} ~ {'a':'x/y'} ~ r:b/x/y
          r:{a[]} ~ {'a':['x','y','x']} ~ r:x r:y
          r:{a[].d}/{a[].n} ~ {'a':[{'d':1,'n':2},{'d':3,'n':4}]} ~ r:1/2 r:3/4
          r:{a[]}/{b[]} ~ {'a':[1,2],'b':[3,4]} ~ r:1/3 r:1/4 r:2/3 r:2/4
          r:{a[].b[]?} ~ {'a':[{'b':[1,null]},{},{'b':[2]}]} ~ r:1 r:2
          r:{a=main}/{b=main} ~ {'b':'dev'} ~ r:main/dev
          r:{a|lower}/{b=X|lower} ~ {'a':'TITLE'} ~ r:title/x
          url:https://{a}/v1/{+b} ~ {'a':'A.example','b':'x/../y?q'} ~ url:https://a.example/v1/y
          url:https://{+a} ~ {'a':'a.example/x'} ~ url:https://a.example/x
          """)
  void templateNamesTheseResources(String template, String args, String expected) throws Refusal {
    assertThat(resources(demand(needing("c on " + template), args)))
        .containsExactly(expected.split(" ", -1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ~ ",
      quoteCharacter = '"',
      textBlock =
          """
          r:{a} ~ {} ~ 'a': it is missing
          r:{a=x} ~ {'a':null} ~ 'a': it is missing or null
          r:{a} ~ {'a':['secret']} ~ 'a': it must be a string or a number
          r:{a?} ~ {'a':true} ~ 'a': it must be a string or a number
          r:{a.b?} ~ {'a':'secret'} ~ 'a.b': it is not inside an object
          r:{a[]?} ~ {'a':'secret'} ~ 'a[]': it must be a list
          r:{a[]} ~ {} ~ 'a[]': it is missing
          r:{a[].b} ~ {'a':[{'b':1},{}]} ~ 'a[1].b': it is missing
          r:{a}/{b} ~ {'a':'','b':'secret'} ~ 'a': it is empty
          r:{a} ~ {'a':'..'} ~ '..' as a segment
          r:{+a} ~ {'a':'secret/../x'} ~ '..' as a segment
          r:{+a} ~ {'a':'secret//x'} ~ empty segment
          r:{a} ~ {'a':'secret\\n'} ~ control character
          {a} ~ {'a':'secret'} ~ TYPE:PATH
          {a} ~ {'a':'*'} ~ TYPE:PATH
          {a} ~ {'a':'FILE:secret'} ~ lower case
          r:{call.cwd} ~ {'call':{'cwd':'secret'}} ~ field 'call.cwd': it is missing
          file:{+a} ~ {'a':5} ~ 'a': it must be a string
          file:x/{a} ~ {'a':'secret/y'} ~ no slash
          url:https://{a}.example/x ~ {'a':'secret/y'} ~ no slash
          url:https://a.example/{a}/x ~ {'a':'secret/..'} ~ as a segment
          url:https://a.example/{a}/x ~ {'a':'secret?'} ~ meaning in a URL
          url:https://a.example/v1/{+a} ~ {'a':'../v1'} ~ leads out
          """)
  void refusalNamesTheArgumentButNotItsValue(String template, String args, String message) {
    assertRefused(needing("c on " + template), args, Reason.INVALID_ARGUMENTS, message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "c.*",
        "c on r:{a",
        "c on r:{}",
        "c on r:{a|upper}",
        "c on r:{a[]=x}",
        "c on r:{call.nothing}",
        "c on {a}/b",
        "c on r:a//{b}"
      })
  void malformedNeedFailsAtLoadWithItsLine(String cap) {
    assertThatThrownBy(() -> needing().need(new NeedSpec(cap, null, false, new Origin("f", 7))))
        .hasMessageStartingWith("f:7: ");
  }

  @Test
  void absentOptionalArgumentSkipsOnlyItsNeed() throws Refusal {
    var mapping = needing("c on m:{to}", "c on m:{cc[]?}", "c on m:{bcc?}/{other}");
    assertThat(resources(demand(mapping, "{'to':'a','cc':null}"))).containsExactly("m:a");
  }

  @Test
  void onlyLoweredSegmentsIgnoreCase() throws Refusal {
    ResolvedNeeds demand = demand(needing("c on r:x/{+a|lower}/{b}"), "{'a':'A/B','b':'C'}");
    assertThat(demand.needs().getFirst().resource())
        .isEqualTo(new Resource("r", List.of("x", "a", "b", "C"), 0b0110));
    assertThat(demand.args()).containsEntry("a", "A/B");
  }

  @Test
  void slashStaysInItsSegmentAndAnyDenyBlocksIt() throws Refusal {
    assertThat(demand(needing("c on r:{a}"), "{'a':'x/y'}").needs())
        .containsExactly(
            Need.of("c", new Resource("r", List.of("x/y"))),
            new Need("c", null, Need.Kind.UNLESS_DENIED, null));
  }

  @Test
  void callFieldComesFromTheCallAndNeverFromTheArguments() throws Refusal {
    Call call =
        Call.of("t", MappingFixtures.json("{'call':{'workspaceId':'theirs'}}"))
            .with(Field.WORKSPACE_ID, "ours");
    Mapping mapping = needing("c on doc:{call.workspaceId}").build();
    assertThat(resources(mapping.resolve(call, Map.of(), NO_OWN_FILES)))
        .containsExactly("doc:ours");
  }

  @Test
  void listsAreBoundedAlsoInCombination() throws Refusal {
    Object thousand = IntStream.range(0, 1000).boxed().toList();
    String args = "{'a':%s,'b':[1,2]}".formatted(thousand);
    assertThat(demand(needing("c on r:{a[]}"), args).needs()).hasSize(1000);
    assertRefused(needing("c on r:{a[]}/{b[]}"), args, Reason.TOO_LARGE, "more than 1000");
  }

  @Test
  void placeholderDeeperThanAnyArgumentsIsRefusedAtOnce() {
    assertThatThrownBy(() -> needing("c on file:{+" + "a.".repeat(200) + "a=x}").build())
        .hasMessageContaining("more than 200 deep");
  }
}
