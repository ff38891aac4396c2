package dev.capstile.internal.rules;

import static dev.capstile.internal.rules.RuleFixtures.answer;
import static dev.capstile.internal.rules.RuleFixtures.policy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.file.PathResolver;
import dev.capstile.internal.scope.url.UrlParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Scopes as people write them. Each row gives a resource that is meant, and one that is not. */
class ScopeExpanderTest {
  @TempDir Path folder;
  private Path base;

  @BeforeEach
  void setUp() throws IOException {
    base = Files.createDirectories(folder.resolve("build/project"));
    Files.createDirectory(base.resolve("secrets"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          file:./secrets => file:secrets/a/key => file:secrets2/key
          file:./not-yet/ => file:not-yet/key => file:key
          file:./secrets/* => file:secrets/a/key => file:key
          file:./Secrets/** => file:secrets/key => file:key
          file:/secrets => file:secrets/key => file:key
          File:./secrets => file:secrets/key => file:key
          file:"./my secrets" => file:my secrets/key => file:my
          file:.env => file:/srv/app/.env => file:.envrc
          file:*.pem => file:a/b/key.pem => file:a/key.txt
          file:build => file:a/build/out => file:a/src
          file:$HOME/.ssh => file:~/.ssh/id_rsa => file:~/notes
          file:**/*.{pem,key} => file:a/b.key => file:a/b.txt
          file:**/*.{pem, key} => file:a/b.key => file:a/b.txt
          file:**/*.{pem} => file:a/b.pem => file:a/b.txt
          file:**/*.(pem|key) => file:a/b.key => file:a/b.txt
          file:./{a,b/{c,d}} => file:b/d/e => file:b/e
          file:./{a,b} => file:{a,b}/c => file:c
          file:*.pem,*.key => file:a/b.key => file:a/b.txt
          file:./a, ./b => file:b/c => file:c
          file:./Doe, John/** => file:Doe, John/cv => file:Roe, Jane/cv
          file:**/key[0-9].txt => file:key7.txt => file:keys.txt
          file:**/key[0-9].txt => file:key[0-9].txt => file:key10.txt
          file:**/key[!a-z].txt => file:key7.txt => file:keys.txt
          file:./[Ss]ecrets => file:secrets/a => file:xecrets/a
          file:./[ab]/** => file:b/x => file:c/x
          file:**/key?.txt => file:keys.txt => file:key.txt
          file:./app/[id] => file:app/[id]/page.tsx => file:app/i/page.tsx
          file:./app/[[...slug]]/** => file:app/[[...slug]]/page.tsx => file:app/s]/page.tsx
          file:./app/[id].tsx => file:app/[id].tsx => file:app/id.tsx
          file:./app/\\[ab\\] => file:app/[ab]/x => file:app/a/x
          file:./routes/$id.tsx => file:routes/$id.tsx => file:routes/a.tsx
          file:./{{name}}/** => file:{{name}}/a => file:b/a
          file:**/.* => file:a/.env => file:a/env
          file:./secrets/[.]* => file:secrets/.env => file:secrets/env
          file:./secrets/*.* => file:secrets/key => file:key
          file:./secrets/... => file:secrets/a/key => file:key
          file:“./my secrets” => file:my secrets/key => file:my
          file:./a or ./b => file:b/c => file:c
          file:./Terms and Fees => file:Terms and Fees/a => file:Terms/a
          file:./a ./b => file:b/c => file:c
          file:*.pem *.key => file:a/b.key => file:a/b.txt
          file:.env .npmrc => file:a/.npmrc => file:a/npmrc
          file:./Report *.pdf => file:Report 1.pdf => file:a.pdf
          file:{root}/secrets => file:secrets/key => file:key
          file:<project-dir>/secrets => file:secrets/key => file:key
          file:./my%20secrets => file:my secrets/key => file:my
          order:"a", "b" => order:b => order:c
          order:cafe\u0301 => order:café => order:cafe
          order:café => order:cafe\u0301 => order:cafe
          order:a or b => order:b => order:c
          order:$order => order:7 => invoice:7
          to:@a.example => to:bob@a.example => to:bob@b.example
          package:@acme => package:@acme/web => package:x@acme
          file:{+path} => file:/a/b => order:1
          order:internal-1, order:internal-2 => order:internal-2 => order:internal-3
          order:1 or order:2 => order:2 => order:3
          order:1, invoice:2 => invoice:2 => invoice:1
          order:1,2 => order:2 => order:3
          order:1|2 => order:2 => order:3
          order:{08..11} => order:09 => order:12
          order:{order} => order:7 => invoice:7
          order:<id> => order:7 => invoice:7
          repo:{owner|lower}/{repo|lower}/branch/{+branch} => repo:a/b/branch/c/d => repo:a/b
          repo:acme => repo:acme/web/branch/main => repo:acme2/web
          repo:acme/web, api => repo:acme/api => repo:acme/docs
          repo:acme/web.git => repo:acme/web => repo:acme/api
          repo:git@github.com:acme/web.git => repo:acme/web => repo:acme/api
          repo:acme/web@main => repo:acme/web/branch/main => repo:acme/web/branch/dev
          repo:acme/web/branch/refs/heads/main => repo:acme/web/branch/main => repo:acme/web
          table:hr.* => table:hr.pay => table:hrs
          url:https://tracker.example => url:https://tracker.example/a/b => url:https://a.example
          url:https://tracker.example/ => url:http://tracker.example:81/a => url:https://a.example
          url:tracker.example => url:https://tracker.example/a => url:https://a.example
          url:https://a.example/admin => url:http://a.example/admin/b => url:https://a.example/b
          url:https://a.example/admin => url:https://a.example:81/admin => url:https://a.example:81/b
          url:http://a.example/** => url:https://a.example/b => url:http://b.example/b
          url:https://a.example/** => url:https://a.example:8443/b => url:https://b.example:8443/b
          url:https://*.a.example/** => url:https://b.a.example:8443/b => url:https://b.example/b
          url:http://a.example:80/** => url:http://a.example/b => url:http://a.example:81/b
          url:http://[::1]/** => url:http://[::1]:81/b => url:http://[::2]:81/b
          url:http://*/** => url:http://a.example:81/b => url:https://a.example:81/b
          url:http://* => url:http://a.example:81/b => url:https://a.example:81/b
          url:http://a.example:80 => url:http://a.example/b => url:https://a.example/b
          url:http://** => url:http://a.example/b => url:https://a.example/b
          url:http://*/** => url:http://a.example/b => url:https://a.example/b
          url:http://[::1]:81 => url:http://[::1]:81/b => url:http://[::1]/b
          url:https://a.example, https://b.example => url:https://b.example/x => url:https://c.example
          url:https://{a,b}.example => url:https://b.example/x => url:https://c.example
          command:git push => command:git -C web push origin => command:git status
          command:git push * => command:git push => command:git status
          command:git push:* => command:git push origin => command:git status
          command:git push <remote> main => command:git push origin main => command:git push origin
          command:git push [args...] => command:git push origin => command:git status
          command:git push ... => command:git push origin => command:git status
          command:go test ./... => command:go test ./... => command:go test a
          command:*--force* => command:git push --force => command:git push
          command:*sudo* => command:env sudo => command:env ls
          command:*.sh => command:a.sh => command:cat a.sh
          command:git.*push => command:git push => command:git status
          command:git/push --force => command:git push origin --force => command:git push
          command:/usr/bin/git push => command:git push => command:git status
          command:rm -rf / => command:rm -rf / => command:rm -rf build
          command:cat /etc/* => command:cat /etc/ssh/key => command:cat a
          command:curl|wget => command:wget a => command:ls
          command:deploy.sh prod => command:. deploy.sh prod => command:. deploy.sh test
          """)
  void aRestrictionBindsWhatWasMeant(String scope, String meant, String other) {
    Policy denying = policy("dev", base, "allow x", "deny x on " + scope);
    Policy asking = policy("dev", base, "allow x", "ask x on " + scope);
    Policy excepting = policy("dev", base, "allow x; except " + scope);

    assertThat(decide(denying, meant)).isEqualTo("denied_by_rule");
    assertThat(decide(asking, meant)).isEqualTo("ask");
    assertThat(decide(excepting, meant)).isEqualTo("out_of_scope");
    assertThat(List.of(denying, asking, excepting))
        .allMatch(it -> decide(it, other).equals("allow"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          file:./docs => file:docs => file:docs/a
          file:*.md => file:a.md => file:docs/a.md
          file:./*.{md,txt} => file:a.txt => file:a.pem
          file:./v[0-9]/** => file:v1/a => file:vx/a
          file:./app/[id]/** => file:app/[id]/a => file:app/i/a
          file:./app/[ab]/** => file:app/[ab]/a => file:app/a/a
          file:./why? => file:why? => file:whys
          file:./\\{a,b} => file:{a,b} => file:a
          order:1, order:2 => order:2 => order:3
          order:1,2 => order:1,2 => order:2
          order:{order} => order:{order} => order:7
          url:https://a.example => url:https://a.example/ => url:https://a.example/b
          url:https://a.example/** => url:https://a.example/b => url:http://a.example/b
          command:git status => command:git status => command:git status -s
          command:git log ** => command:git log -n 1 => command:git push log
          command:cat docs/a.md => command:cat docs/a.md => command:cat docs a.md
          """)
  void anAllowIsNotWidenedOnAGuess(String scope, String meant, String other) {
    Policy allowing = policy("dev", base, "allow x on " + scope);
    Policy excepting = policy("dev", base, "allow x", "deny x; except " + scope);

    assertThat(List.of(allowing, excepting))
        .allMatch(it -> decide(it, meant).equals("allow") && !decide(it, other).equals("allow"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          x on file:.*\\.pem => write file:*.pem
          x on file:.*/.env => write file:**/.env
          x on file:^secrets/.*$ => write file:secrets/*
          x on file:./secrets/.* => write file:./secrets/*, or [.]*
          x on order:internal-.* => write order:internal-*
          x on order:\\d+ => write order:*
          x on order:[0-9]+ => not a regular expression
          x on order:internal% => write order:internal*
          x on order:[a1, a2] => in braces
          x on file:(./a, ./b) => in braces
          x on file:**/*.[pem,key] => in braces
          x on file:**/.env(.*)? => not a regular expression
          x on order:[1-20] => as in {1..20}
          x on order:1..20 => as in {1..20}
          x on url:10.0.0.0/8 => as in url:10.*
          x on file:./a # keys => outside the quotes
          x on file:./sec\u200brets => an invisible character
          x on file:glob:secrets/** => leave the prefix out
          x on file:!./docs/** => under except
          x on file:.\\secrets\\** => file:./secrets/**
          x on file:**\\.env => file:**/.env
          x on file:C:\\Users\\me => no drive letter
          x on file:%USERPROFILE%/.ssh => write ~ for the home folder
          x on file:$PROJECT/secrets => ${PROJECT}
          x on file:~root/.ssh => write ~/
          x on file:**.pem => **/*.pem
          x on path:./secrets => write file:./secrets
          x on doc:{actorId}/** => write {call.actorId}
          x on file:./a except file:./a/b => keys of their own
          x on order:* when args.amount > 5 => keys of their own
          x on order:1, y on order:2 => a second rule
          x on command:curl * | sh => one command
          x on order:{1..9}{1..9}{1..9} => more than 256 alternatives
          fs.read,fs.write => give each rule one
          Bash(git push:*) => write 'shell.run on command:git push **'
          Read(./.env) => write 'fs.read on file:./.env'
          WebFetch(domain:a.example) => write 'web.open on url:https://a.example/**'
          """)
  void anUnclearRestrictionIsRefusedWithTheRightSpelling(String cap, String advice) {
    assertThatThrownBy(() -> policy("dev", base, "deny " + cap))
        .hasMessageStartingWith("capstile.yaml:3: ")
        .hasMessageContaining(advice);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      value = {
        "prod, staging => denied_by_rule",
        "dev prod => denied_by_rule",
        "Production => denied_by_rule",
        "ｐｒｏｄ => denied_by_rule",
        "Prod => denied_by_rule",
        "[prod] => denied_by_rule",
        "* => denied_by_rule",
        "any => denied_by_rule",
        "pro* => denied_by_rule",
        "dev, prod-eu => allow"
      })
  void aDenyHoldsInTheEnvironmentsThatWereMeant(String environments, String expected) {
    assertThat(decide(policy("prod", base, "allow x", "deny x; in " + environments), "r:a"))
        .isEqualTo(expected);
  }

  @Test
  void aListDoesNotLendOneItemsGuardedNameToAnother() {
    Policy policy = policy("dev", base, "allow x on file:./{.git/HEAD,**}");
    var hook = new Need("x", resource("file:.git/hooks/a"), Need.Kind.GUARDED, ".git");
    assertThat(answer(policy, hook, Map.of())).isEqualTo("out_of_scope");
  }

  private String decide(Policy policy, String resource) {
    return answer(policy, Need.of("x", resource(resource)), Map.of());
  }

  private Resource resource(String text) {
    String[] parts = text.split(":", 2);
    return switch (parts[0]) {
      case "file" -> PathResolver.resolve(base, parts[1]).resource();
      case "url" -> UrlParser.resolve(parts[1]);
      case "command" -> new Resource("command", List.of(parts[1].split(" ", -1)));
      default -> RuleFixtures.resource(text);
    };
  }
}
