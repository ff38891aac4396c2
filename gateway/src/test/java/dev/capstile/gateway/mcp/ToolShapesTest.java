package dev.capstile.gateway.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.internal.json.Json;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class ToolShapesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {}                                                   | {'inputSchema':{'type':'object'}}
      {'inputSchema':{}}                                   | {'inputSchema':{'type':'object'}}
      {'inputSchema':null,'description':null}              | {'inputSchema':{'type':'object'}}
      {'inputSchema':{'properties':[],'required':true}}    | {'inputSchema':{'type':'object'}}
      {'outputSchema':{'type':'array'},'annotations':[]}   | {'inputSchema':{'type':'object'}}
      {'outputSchema':{'type':'object','$ref':'#/gone'}}   | {'inputSchema':{'type':'object'}}
      {'icons':[{'src':'a.png','sizes':'48x48'}]}          | {'inputSchema':{'type':'object'}}
      {'execution':{'taskSupport':'never'}}                | {'inputSchema':{'type':'object'},'execution':{}}
      {'inputSchema':{'properties':{'a':true,'b':false}}}  | {'inputSchema':{'type':'object','properties':{'a':{}}}}
      {'inputSchema':{'properties':{'required':{'properties':[]}}}} | {'inputSchema':{'type':'object','properties':{'required':{}}}}
      """)
  void whatClientsWouldRejectIsMended(String listed, String mended) {
    assertThat(MendedTool.of(json(listed))).isEqualTo(json(mended));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {'type':'str'}                               | false
      {'minimum':1,'exclusiveMinimum':true}        | false
      {'enum':[]}                                  | false
      {'nullable':true}                            | false
      {'pattern':'(?P<year>x)'}                    | false
      {'pattern':'a\\\\-b'}                        | false
      {'pattern':'\\\\Aa'}                         | false
      {'pattern':'[\\\\w-.]'}                      | false
      {'pattern':'^(?:[\\\\w\\\\-]+\\\\.)\\\\d-x$'} | true
      {'type':['string','null'],'nullable':true}   | true
      {'properties':{'id':{},'type':{'$ref':'#'}}} | true
      """)
  void anOutputSchemaStaysOnlyIfAClientCanCompileIt(String member, boolean stays) {
    ObjectNode tool = json("{'outputSchema':{'type':'object','properties':{'a':" + member + "}}}");
    assertThat(MendedTool.of(tool).has("outputSchema")).isEqualTo(stays);
  }

  @Test
  void aPromptLosesItsNullMembers() {
    assertThat(
            MendedItem.of(
                json("{'name':'a','title':null,'arguments':[{'name':'b','required':null}]}")))
        .isEqualTo(json("{'name':'a','arguments':[{'name':'b'}]}"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {'required':['a','b']}                       | {'required':['b','a']}                       | true
      {'properties':{'a':{'enum':[1,'x']}}}        | {'properties':{'a':{'enum':['x',1.0]}}}      | true
      {'anyOf':[{'type':['a','b']},{'type':'c'}]}  | {'anyOf':[{'type':['c']},{'type':['b','a']}]} | true
      {'required':[]}                              | {}                                           | true
      {'required':['a']}                           | {'required':['b']}                           | false
      {'default':{'enum':[1,2]}}                   | {'default':{'enum':[2,1]}}                   | false
      {'prefixItems':[{'type':'a'},{'type':'b'}]}  | {'prefixItems':[{'type':'b'},{'type':'a'}]}  | false
      """)
  void onlyMeaningTellsTwoSchemasApart(String one, String other, boolean same) {
    assertThat(SchemaSpelling.same(tool(one), tool(other))).isEqualTo(same);
  }

  private static Object tool(String schema) {
    return Map.of("inputSchema", JsonTrees.toMap(json(schema)));
  }

  private static ObjectNode json(String text) {
    return (ObjectNode) Json.MAPPER.readTree(text.replace('\'', '"'));
  }
}
