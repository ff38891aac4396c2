package dev.capstile.springboot.internal;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.Harness;
import dev.capstile.HarnessBuilder;
import dev.capstile.audit.Ledger;
import dev.capstile.call.Reason;
import dev.capstile.internal.adapter.FrameworkTools;
import dev.capstile.internal.pipeline.EndedCall;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.StoreException;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.io.IOException;
import java.sql.SQLException;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.core.io.ResourceLoader;
import org.springframework.util.ClassUtils;

/** Makes the ledger, the harness and the gate, unless the application has its own. */
@AutoConfiguration
public final class CapstileAutoConfiguration {
  private static final String UNGATED_FALLBACK = "spring.ai.tools.resolution.fallback.enabled";

  CapstileAutoConfiguration() {}

  @Bean
  @ConditionalOnMissingBean
  Ledger capstileLedger(
      Environment environment, ResourceLoader loader, ObjectProvider<DataSource> databases)
      throws IOException, SQLException {
    return ApplicationLedger.open(
        environment.getProperty("capstile.ledger"),
        new PolicyResource(environment, loader).read(),
        databases);
  }

  @Bean
  @ConditionalOnMissingBean
  Harness capstileHarness(
      Ledger ledger,
      Environment environment,
      ResourceLoader loader,
      ObjectProvider<Consumer<HarnessBuilder>> customizers)
      throws IOException {
    HarnessBuilder builder =
        new PolicyResource(environment, loader)
            .addTo(Harness.builder(ledger))
            .noEffectWhen(ToolBeans::wasRefusedUnrun);
    customizers.orderedStream().forEach(customizer -> customizer.accept(builder));
    return builder.build();
  }

  @Bean
  static UngatedCallBlocker capstileUngatedCallBlocker(ObjectProvider<Harness> harness) {
    return new UngatedCallBlocker(harness);
  }

  @Bean
  BeanGate capstileGate(
      Harness harness, ConfigurableListableBeanFactory beans, Environment environment) {
    if (environment.getProperty(UNGATED_FALLBACK, Boolean.class, false)) {
      throw new IllegalStateException(
          UNGATED_FALLBACK + " lets a model run any tool bean without the gate; turn it off");
    }
    boolean secured =
        ClassUtils.isPresent(
            "org.springframework.security.core.Authentication", beans.getBeanClassLoader());
    return new BeanGate(
        harness, new ToolBeans(beans), secured ? new SpringSecurityUsers() : Users.NONE);
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(MeterBinder.class)
  static final class Meters {
    /** Not a meter binder, which would have the registry wait for the ledger and its pool. */
    @Bean
    SmartInitializingSingleton capstileMeters(
        Harness harness, ObjectProvider<MeterRegistry> registries) {
      return () ->
          registries.ifAvailable(
              registry ->
                  FrameworkTools.of(harness)
                      .door()
                      .pipeline()
                      .addObserver(call -> record(registry, call)));
    }

    private static void record(MeterRegistry registry, EndedCall call) {
      String tool = requireNonNullElse(call.tool(), "");
      Reason reason = call.reason();
      registry
          .counter(
              "capstile.calls",
              Tags.of("agent", requireNonNullElse(call.agentId(), ""))
                  .and("tool", tool)
                  .and("door", call.door().code())
                  .and("outcome", call.outcome())
                  .and("reason", reason == null ? "" : reason.code()))
          .increment();
      registry.timer("capstile.call.duration", "tool", tool).record(call.duration());
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(HealthIndicator.class)
  static final class LedgerHealth {
    @Bean
    @ConditionalOnEnabledHealthIndicator("capstile")
    HealthIndicator capstileHealthIndicator(Harness harness) {
      Store store = FrameworkTools.of(harness).door().store();
      return () -> {
        try {
          store.journal().requireWritable();
          return (store.isClosed() ? Health.down() : Health.up()).build();
        } catch (StoreException e) {
          return Health.down().withDetail("ledger", String.valueOf(e.getMessage())).build();
        }
      };
    }
  }
}
