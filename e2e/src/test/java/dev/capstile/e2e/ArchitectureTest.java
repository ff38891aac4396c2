package dev.capstile.e2e;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaModifier.PROTECTED;
import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.core.importer.Location;
import com.tngtech.archunit.junit.AnalyzeClasses;
import com.tngtech.archunit.junit.ArchTest;
import com.tngtech.archunit.lang.ArchCondition;
import com.tngtech.archunit.lang.ArchRule;
import com.tngtech.archunit.lang.ConditionEvents;
import com.tngtech.archunit.lang.SimpleConditionEvent;
import java.util.HashSet;
import java.util.Set;

/** The direction of dependencies, and what the public API may show. */
@AnalyzeClasses(packages = "dev.capstile", importOptions = ArchitectureTest.Shipped.class)
final class ArchitectureTest {
  private static final String[] API = {
    "dev.capstile", "dev.capstile.call..", "dev.capstile.policy..", "dev.capstile.audit.."
  };

  /**
   * A package may import what follows its {@code >}, and what those may import. A line holds for
   * the packages below it too, unless they have their own. {@code api} is {@code dev.capstile}.
   */
  private static final AllowedImports ALLOWED =
      new AllowedImports(
          """
          audit
          policy
          call                > internal.json
          internal.json
          internal.source
          internal.text
          internal.scope      > internal.text
          internal.rules      > internal.scope internal.source call policy
          internal.call       > internal.rules
          internal.mapping    > internal.call
          internal.tool       > internal.mapping
          internal.store      > internal.call audit
          internal.writes     > internal.store
          internal.approvals  > internal.store
          internal.limits     > internal.store
          internal.grants     > internal.store
          internal.sessions   > internal.store internal.mapping
          internal.config     > internal.mapping internal.approvals internal.writes
          internal.reload     > internal.config
          internal.pipeline   > internal.tool internal.config internal.limits internal.sessions
          internal.adapter    > internal.operations
          internal.operations > internal.pipeline internal.grants
          api                 > internal.adapter internal.reload
          internal.annotation > api

          ledger              > internal.store internal.config
          springai            > internal.annotation
          springboot          > springai ledger
          langchain4j         > internal.annotation
          service             > api
          insight             > service

          gateway.contract    > service
          gateway.issuer      > gateway.contract
          gateway.process     > service
          gateway.rpc         > service
          gateway.mcp         > gateway.rpc gateway.contract
          gateway.sandbox     > gateway.process
          gateway.upstream    > gateway.mcp gateway.sandbox gateway.issuer
          gateway.door.proxy  > service
          gateway.door.mcp    > gateway.mcp
          gateway.door.hook   > gateway.contract
          gateway.door.http   > gateway.door.mcp gateway.issuer
          gateway.door.acp    > gateway.door.http

          app                 > ledger insight gateway.upstream gateway.door.acp gateway.door.hook gateway.door.proxy
          """);

  @ArchTest
  static final ArchRule PACKAGES_IMPORT_ONLY_WHAT_THE_TABLE_ALLOWS = classes().should(ALLOWED);

  @ArchTest
  static void noClassNameIsUsedTwice(JavaClasses shipped) {
    assertThat(shipped)
        .filteredOn(JavaClass::isTopLevelClass)
        .extracting(JavaClass::getSimpleName)
        .filteredOn(name -> !name.equals("package-info"))
        .doesNotHaveDuplicates();
  }

  @ArchTest
  static final ArchRule NO_DOOR_REACHES_AN_UPSTREAM =
      noClasses()
          .that()
          .resideInAPackage("dev.capstile.gateway.door..")
          .should()
          .transitivelyDependOnClassesThat()
          .resideInAPackage("dev.capstile.gateway.upstream..")
          .because("a tool must be reachable only through the harness");

  @ArchTest
  static final ArchRule PACKAGES_FORM_NO_CYCLE =
      slices().matching("dev.(**)").should().beFreeOfCycles();

  @ArchTest
  static final ArchRule THE_API_SHOWS_NO_LIBRARY_TYPE =
      classes()
          .that()
          .resideInAnyPackage(API)
          .or()
          .resideInAnyPackage(
              "dev.capstile.springai", "dev.capstile.springboot", "dev.capstile.langchain4j")
          .and(describe("are published", ArchitectureTest::isPublished))
          .should(
              showNoTypeFrom(
                  "tools.jackson..",
                  "com.fasterxml..",
                  "org.snakeyaml..",
                  "dev.cel..",
                  "com.google..",
                  "java.sql..",
                  "javax.sql.."));

  @ArchTest
  static final ArchRule THE_LEDGER_SHOWS_NO_DRIVER =
      classes()
          .that()
          .resideInAPackage("dev.capstile.ledger")
          .should(showNoTypeFrom("java.sql..", "org.sqlite..", "org.postgresql..", "com.zaxxer.."));

  @ArchTest
  static final ArchRule OPERATOR_ACTIONS_GO_THROUGH_OPERATIONS =
      noClasses()
          .that()
          .resideOutsideOfPackage("dev.capstile.internal.operations")
          .should()
          .callCodeUnitWhere(
              describe(
                  "takes an operator's action",
                  call ->
                      Set.of(
                              "ApprovalInbox.<init>",
                              "UnknownWriteResolver.<init>",
                              "Grants.create",
                              "Grants.revoke")
                          .contains(call.getTargetOwner().getSimpleName() + "." + call.getName())));

  private ArchitectureTest() {}

  private static ArchCondition<JavaClass> showNoTypeFrom(String... packages) {
    return new ArchCondition<>("show no type from " + String.join(", ", packages)) {
      @Override
      public void check(JavaClass type, ConditionEvents events) {
        for (JavaClass shown : shownBy(type)) {
          if (resideInAnyPackage(packages).test(shown)) {
            events.add(
                SimpleConditionEvent.violated(type, type.getName() + " shows " + shown.getName()));
          }
        }
      }
    };
  }

  /** The types in a class's declaration and visible signatures, type arguments included. */
  private static Set<JavaClass> shownBy(JavaClass type) {
    Set<JavaClass> shown = new HashSet<>();
    type.getSuperclass().ifPresent(parent -> shown.addAll(parent.getAllInvolvedRawTypes()));
    type.getInterfaces().forEach(parent -> shown.addAll(parent.getAllInvolvedRawTypes()));
    for (JavaMember member : type.getMembers()) {
      if (isVisible(member)) {
        shown.addAll(member.getAllInvolvedRawTypes());
        if (member instanceof JavaCodeUnit code) {
          shown.addAll(code.getExceptionTypes());
        }
      }
    }
    return shown;
  }

  private static boolean isPublished(JavaClass type) {
    return isVisible(type)
        && type.getEnclosingClass().map(ArchitectureTest::isPublished).orElse(true);
  }

  private static boolean isVisible(HasModifiers element) {
    return element.getModifiers().contains(PUBLIC) || element.getModifiers().contains(PROTECTED);
  }

  /** Leaves out tests and examples, wherever the build put their classes. */
  static final class Shipped implements ImportOption {
    @Override
    public boolean includes(Location location) {
      return !location.contains("/test-classes/")
          && !location.contains("-tests.jar")
          && !location.contains("/dev/capstile/examples/");
    }
  }
}
