package dev.capstile.springboot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.Agent;
import dev.capstile.HarnessBuilder;
import dev.capstile.Operations;
import dev.capstile.Operations.Role;
import dev.capstile.Writes;
import dev.capstile.audit.Ledger;
import dev.capstile.call.Outcome;
import dev.capstile.springboot.internal.CapstileAutoConfiguration;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.ToolCallbackProvider;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.security.access.prepost.PostAuthorize;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.config.annotation.method.configuration.EnableMethodSecurity;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.transaction.support.TransactionTemplate;

/** The starter in a real application context, with method security. */
class StarterTest {
  public static class Mailer {
    @PreAuthorize("denyAll()")
    public void send() {}
  }

  public static class Shop {
    private final List<String> paid;
    private final Mailer mailer;

    Shop(List<String> paid, Mailer mailer) {
      this.paid = paid;
      this.mailer = mailer;
    }

    @Tool
    @Writes("shop.refund on order:{order}")
    @PreAuthorize("authentication.name == 'ann' and hasRole('customers')")
    @PostAuthorize("#order != 3")
    public String refund(long order) {
      paid.add(order + " by " + SecurityContextHolder.getContext().getAuthentication().getName());
      if (order == 2) {
        mailer.send();
      }
      return "refunded";
    }
  }

  @Configuration
  @EnableMethodSecurity
  static class Secured {
    @Bean
    Mailer mailer() {
      return new Mailer();
    }

    @Bean
    Shop shop(Paid paid, Mailer mailer) {
      return new Shop(paid.orders(), mailer);
    }
  }

  record Paid(List<String> orders) {}

  private final List<String> paid = new CopyOnWriteArrayList<>();
  @TempDir Path folder;

  private ApplicationContextRunner withNoLedgerNamed() {
    return new ApplicationContextRunner()
        .withConfiguration(AutoConfigurations.of(CapstileAutoConfiguration.class))
        .withBean(Paid.class, () -> new Paid(paid))
        .withUserConfiguration(Secured.class);
  }

  private ApplicationContextRunner application() {
    return withNoLedgerNamed().withPropertyValues("capstile.ledger=" + folder.resolve("ledger.db"));
  }

  @AfterEach
  void signOut() {
    SecurityContextHolder.clearContext();
  }

  private static void signIn(String name, String role) {
    SecurityContextHolder.getContext()
        .setAuthentication(new TestingAuthenticationToken(name, "", "ROLE_" + role));
  }

  /** Calls on another thread, as a streaming model does. */
  private static String refund(ApplicationContext context, long order) {
    ToolCallback[] tools = context.getBean(CapstileGate.class).tools("support").getToolCallbacks();
    assertThat(tools).hasSize(1);
    return CompletableFuture.supplyAsync(
            () -> tools[0].call("{\"order\":" + order + "}"), Thread::startVirtualThread)
        .join();
  }

  @Test
  void theUserAndTheirGroupsComeFromSpringSecurity() {
    application()
        .run(
            context -> {
              assertThatThrownBy(() -> refund(context, 1))
                  .isInstanceOf(AuthenticationException.class);
              signIn("ann", "visitors");
              assertThat(refund(context, 1)).contains("condition_failed");
              signIn("ann", "customers");
              assertThat(refund(context, 1)).contains("refunded");
              assertThat(paid).containsExactly("1 by ann");
            });
  }

  @Test
  void onlyADenialOfTheToolItselfMeansThatNothingHappened() {
    application()
        .run(
            context -> {
              signIn("eve", "customers");
              assertThat(refund(context, 1)).contains("\"error\"", "changed nothing");
              signIn("ann", "customers");
              assertThat(refund(context, 1)).contains("refunded");
              assertThat(refund(context, 2))
                  .contains("\"unknown\"", "a person must check")
                  .doesNotContain("capstile resolve");
              assertThat(refund(context, 3)).contains("\"unknown\"");
              assertThat(paid).hasSize(3);
            });
  }

  @Test
  void afterARestartAnApprovedCallRunsAsItsActorAndNotAsTheApprover() {
    signIn("ann", "customers");
    application().run(context -> assertThat(refund(context, 9)).contains("pending"));

    signIn("fay", "finance");
    application()
        .run(
            context -> {
              CapstileGate gate = context.getBean(CapstileGate.class);
              Operations operations = gate.operations(Role.APPROVER);
              String id = operations.pending().findFirst().orElseThrow().id();
              operations.approve(id);

              assertThat(gate.carryOut(id)).containsInstanceOf(Outcome.Success.class);
              assertThat(paid).containsExactly("9 by ann");
              assertThat(SecurityContextHolder.getContext().getAuthentication().getName())
                  .isEqualTo("fay");
            });
  }

  @Test
  void aProviderThatOffersABeansMethodAgainDoesNotDoubleIt() {
    signIn("ann", "customers");
    application()
        .withBean(
            ToolCallbackProvider.class,
            () -> ToolCallbackProvider.from(ToolCallbacks.from(new Shop(paid, null))))
        .withBean(Customizer.class, () -> builder -> builder.agent(Agent.named("wide").allow("*")))
        .run(
            context ->
                assertThat(context.getBean(CapstileGate.class).tools("wide").getToolCallbacks())
                    .hasSize(1));
  }

  /** Asks for one tool, and repeats what it said. */
  private static String chat(String tool, Object tools) {
    ChatModel model =
        new ChatModel() {
          @Override
          public ChatOptions getOptions() {
            return ToolCallingChatOptions.builder().build();
          }

          @Override
          public ChatResponse call(Prompt prompt) {
            var answer = AssistantMessage.builder();
            if (prompt.getInstructions().getLast() instanceof ToolResponseMessage results) {
              answer.content(results.getResponses().getFirst().responseData());
            } else {
              answer.toolCalls(
                  List.of(new AssistantMessage.ToolCall("1", "function", tool, "{\"order\":1}")));
            }
            return new ChatResponse(List.of(new Generation(answer.build())));
          }
        };
    return ChatClient.create(model).prompt("go").tools(tools).call().content();
  }

  @Test
  void aModelThatIsGivenTheBeanItselfIsBlockedButTheApplicationIsNot() {
    signIn("ann", "customers");
    application()
        .run(
            context -> {
              Shop shop = context.getBean(Shop.class);
              CapstileGate gate = context.getBean(CapstileGate.class);

              assertThat(chat("refund", shop)).contains("blocked", "unauthenticated");
              assertThat(paid).isEmpty();
              assertThat(gate.operations(Role.VIEWER).calls(null, "blocked", Map.of())).hasSize(1);

              assertThat(chat("refund", gate.tools("support"))).contains("refunded");
              assertThat(shop.refund(4)).isEqualTo("refunded");
              assertThat(paid).containsExactly("1 by ann", "4 by ann");
            });
  }

  /** Has no proxy but the starter's. */
  static class Assistant {
    private final Shop shop;

    Assistant(Shop shop) {
      this.shop = shop;
    }

    @Tool
    @Writes("shop.refund on order:{order}")
    String delegate(long order) {
      return "the second model got " + chat("refund", shop);
    }
  }

  @Test
  void aGatedToolDoesNotOpenTheGateForAModelOfItsOwn() {
    signIn("ann", "customers");
    application()
        .withBean(Assistant.class)
        .run(
            context -> {
              assertThat(chat("delegate", context.getBean(Assistant.class)))
                  .contains("unauthenticated")
                  .doesNotContain("second model");
              assertThat(chat("delegate", context.getBean(CapstileGate.class).tools("support")))
                  .contains("second model", "unauthenticated");
              assertThat(paid).isEmpty();
            });
  }

  record FinalTools() {
    @Tool
    void pay() {}
  }

  static class PrivateTools {
    @Tool
    @SuppressWarnings("UnusedMethod") // Spring AI finds it.
    private void pay() {}
  }

  @Test
  void aToolThatNoProxyCanGuardStopsTheStart() {
    for (Class<?> tools : List.of(FinalTools.class, PrivateTools.class)) {
      application()
          .withBean(tools)
          .run(
              context ->
                  assertThat(context)
                      .getFailure()
                      .hasStackTraceContaining(tools.getName() + ".pay behind the gate"));
    }
  }

  interface Customizer extends Consumer<HarnessBuilder> {}

  @Test
  void callsAreCountedAndTheLedgersHealthIsShown() {
    signIn("ann", "customers");
    application()
        .withBean(SimpleMeterRegistry.class)
        .run(
            context -> {
              refund(context, 1);
              HealthIndicator health = context.getBean(HealthIndicator.class);

              assertThat(
                      context
                          .getBean(MeterRegistry.class)
                          .get("capstile.calls")
                          .tags("tool", "refund", "outcome", "success")
                          .counter()
                          .count())
                  .isOne();
              assertThat(health.health().getStatus()).isEqualTo(Status.UP);
              context.getBean(Ledger.class).close();
              assertThat(health.health().getStatus()).isEqualTo(Status.DOWN);
            });
  }

  @Test
  void theOptionalLibrariesMayBeAbsent() {
    new ApplicationContextRunner()
        .withConfiguration(AutoConfigurations.of(CapstileAutoConfiguration.class))
        .withPropertyValues("capstile.ledger=" + folder.resolve("ledger.db"))
        .withClassLoader(
            new FilteredClassLoader(
                "io.micrometer.core",
                "org.springframework.boot.health",
                "org.springframework.security.core.Authentication"))
        .run(
            context ->
                assertThat(context)
                    .hasSingleBean(CapstileGate.class)
                    .doesNotHaveBean(HealthIndicator.class));
  }

  @Test
  void whatWouldLeaveAToolUnguardedStopsTheStart() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("policy.yaml"), "version: 1\ndeny: [shop.refund on orders:7]");

    Map.of(
            "capstile.configuration=" + file,
            "can match no call",
            "capstile.configuration=classpath:none.yaml",
            "does not exist",
            "spring.ai.tools.resolution.fallback.enabled=true",
            "without the gate")
        .forEach(
            (property, why) ->
                application()
                    .withPropertyValues(property)
                    .run(context -> assertThat(context).getFailure().hasStackTraceContaining(why)));
  }

  @Test
  @Tag("process")
  void theLedgerSharesTheApplicationsPostgresButNotItsTablesOrTransactions() throws Exception {
    Process postgres =
        new ProcessBuilder("../../.ci/postgres")
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try (BufferedReader out = postgres.inputReader(StandardCharsets.UTF_8)) {
      String url = out.readLine();
      Assumptions.assumeTrue(
          url != null || Boolean.parseBoolean(System.getenv("CI")),
          "Debian's package postgresql is not installed");
      DataSource database = new TransactionAwareDataSourceProxy(new DriverManagerDataSource(url));
      var sql = new JdbcTemplate(database);
      sql.execute("CREATE TABLE charges (cents INT)");
      signIn("ann", "customers");

      withNoLedgerNamed()
          .withBean(DataSource.class, () -> database)
          .run(
              context -> {
                Operations operations = context.getBean(CapstileGate.class).operations(Role.VIEWER);
                new TransactionTemplate(new DataSourceTransactionManager(database))
                    .executeWithoutResult(
                        transaction -> {
                          sql.update("INSERT INTO charges VALUES (5)");
                          refund(context, 1);
                          assertThat(operations.calls(null, "success", Map.of())).hasSize(1);
                          assertThat(sql.queryForList("SELECT * FROM charges")).hasSize(1);
                          transaction.setRollbackOnly();
                        });

                assertThat(operations.calls(null, "success", Map.of())).hasSize(1);
                assertThat(sql.queryForList("SELECT * FROM charges")).isEmpty();
                assertThat(sql.queryForList("SELECT * FROM public_capstile.capstile_migrations"))
                    .isNotEmpty();
              });
      postgres.getOutputStream().close();
      postgres.waitFor();
    } finally {
      postgres.getOutputStream().close();
    }
  }
}
