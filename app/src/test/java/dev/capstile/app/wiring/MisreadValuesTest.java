package dev.capstile.app.wiring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.gateway.upstream.ServerSpec;
import dev.capstile.internal.rules.PolicySpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A value does what was plainly meant, or the file does not load. No server is started. */
class MisreadValuesTest {
  private static final String REST =
      """
      servers:
        shop:
          rest: https://shop.example
          tools:
            refund:
              method: POST
              input_schema: {properties: {order: {}, amount: {}, force: {}, cc: {}}}
              needs: shop.refund on order:{order}
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          path: /orders/:order; as {order}
          path: /orders/<order>; as {order}
          path: /orders/<int:order>; as {order}
          path: /orders/{{order}}; as {order}
          path: /orders/$order; as {order}
          body: {a: '{{amount}}'}; as {amount}
          body: {a: 'for {{ call.actorId }}'}; as {call.actorId}
          query: {a: ':amount'}; as {amount}
          query: {key: $SHOP_KEY}; write ${SHOP_KEY}
          refuse: [{when: has(args.forse), because: no}]; did you mean 'force'?
          refuse: [{when: call.dryrun, because: no}]; did you mean call.dryRun?
          record: [args.amount]; bare name
          record: order amount; bare name
          dedupe: {by: [Order], within: 1d}; did you mean 'order'?
          dedupe: {by: [order], within: 1M}; minutes or months
          """)
  void aToolsMisspeltValueIsRefused(String line, String advice) {
    assertThatThrownBy(() -> load(tool(line)))
        .hasMessageContaining("capstile.yaml:10")
        .hasMessageContaining(advice);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "path: /orders/{order}:cancel",
        "path: /root:/{+order}:/content/$value",
        "body: {query: 'query($order: ID) {{ o(id: $order) {{ amount }} }}', order: '{order}'}",
        "body: {a: \"${'{{amount}}'}\", b: 'HEAD@{{upstream}}'}",
        "description: Reads $HOME and %PATH%.",
        "refuse: [{when: has(args.bcc), because: not to $SOMEONE}]",
        "record: order, amount"
      })
  void aToolsSoundValueLoads(String line) throws IOException {
    assertThat(load(tool(line)).servers()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          servers: {s: {url: 'https://a.example', headers: {X-User: '{call.actorId}'}}}; x-capstile-actor-id
          servers: {s: {url: 'https://a.example', headers: {A: Bearer $TOKEN}}}; write ${TOKEN}
          servers: {s: {command: x, env: {A: '%TOKEN%'}}}; write ${TOKEN}
          servers: {s: {command: x, env: {A: '{call.actorId}'}}}; same for every call
          servers: {s: {command: x, args: [--root, $HOME/x]}}; write ${HOME}
          servers: {s: {command: x, args: -y server}}; list of words
          servers: {s: {command: x, root: './{call.workspaceId}'}}; same for every call
          servers: {s: {command: x, except_tools: delete_*}}; no wildcard
          servers: {s: {command: x, except_tools: s__delete}}; no prefix
          servers: {s: {tools: {t: {run: [git, log, '--max-count={{n}}']}}}}; as {n}
          servers: {s: {tools: {t: {run: [pay, '{oder}'], needs: 'a.pay on x:{order}'}}}}; {oder} is sent
          framework_tools: {t: {needs: 'a.read on x:{a}, a.write on x:{b}'}}; line of its own
          audit: {hash_key: $HASH_KEY}; write ${HASH_KEY}
          environment: $STAGE; write ${STAGE}
          environment: prod, staging; the one place
          deny: ['fs.* on file:$HOME/.ssh/**']; write ${HOME}
          deny: [{cap: a.b, when: call.actorID == 'ann'}]; did you mean call.actorId?
          serve: {oidc: {issuer: 'https://a.example', audience: g, agent: a, actor: email}}; {claim: sub}
          """)
  void aMisspeltSettingIsRefused(String line, String advice) {
    assertThatThrownBy(() -> load(line))
        .hasMessageContaining("capstile.yaml:2")
        .hasMessageContaining(advice);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "when: has(args.forse); did you mean 'force'?",
        "limit: 5 of amout per day; did you mean 'amount'?"
      })
  void aRuleThatWouldNeverHoldIsRefused(String key, String advice) {
    String rule = "environment: prod\nagents: {a: {ask: [{cap: shop.refund, " + key + "}]}}\n";

    assertThatThrownBy(() -> load(rule + tool("path: /refunds")))
        .hasMessageContaining("capstile.yaml:3")
        .hasMessageContaining(advice);
  }

  @Test
  void aShellReadsItsOwnVariables() throws IOException {
    String servers =
        """
        servers:
          a: {command: /bin/sh, args: [-c, exec server $HOME]}
          b: {tools: {t: {run: [env, bash, -c, echo $CAPSTILE_ACTOR_ID]}}}
        """;

    assertThat(load(servers).servers()).hasSize(2);
  }

  @Test
  void commasSeparateNames() throws IOException {
    ValidatedConfig validated =
        load(
            """
            roles: {r: {}, s: {}}
            agents:
              a:
                roles: r, s
                deny:
                  - cap: a.b
                    environments: prod, staging
            servers:
              fs:
                command: x
                except_tools: move, write
            """);

    PolicySpec policy = validated.policy().spec();
    assertThat(policy.agents().getFirst().roles()).containsExactly("r", "s");
    assertThat(policy.agents().getFirst().rules().getFirst().environments())
        .containsExactly("prod", "staging");
    assertThat(((ServerSpec.Mcp) validated.servers().getFirst().kind()).filter().except())
        .containsExactly("move", "write");
  }

  private static String tool(String line) {
    return REST + "        " + line + (line.startsWith("path:") ? "" : "\n        path: /refunds");
  }

  private ValidatedConfig load(String yaml) throws IOException {
    return Installation.load(
            Files.writeString(folder.resolve("capstile.yaml"), "version: 1\n" + yaml))
        .validated();
  }
}
