package io.lalian.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** The boundaries between modules, and between the layers of the core. */
class ArchitectureTest {
    private static final String CLI = "io.lalian.cli..";
    private static final String DUCKDB = "io.lalian.duckdb..";
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("/io/lalian/testkit/"))
            .importPackages("io.lalian");

    @Test
    void theCoreKnowsNoEngineNoCommandLineAndNothingThatSparkRelocates() {
        noClasses()
                .that()
                .resideOutsideOfPackages(CLI, DUCKDB)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        CLI,
                        DUCKDB,
                        "org.duckdb..",
                        "org.apache.spark..",
                        "picocli..",
                        "org.apache.hadoop..",
                        "com.fasterxml.jackson..",
                        "org.apache.avro..",
                        "org.apache.parquet..",
                        "org.apache.orc..",
                        "com.github.benmanes.caffeine..")
                .check(PRODUCT);
    }

    @Test
    void anEngineHoldsNoTableLogicAndNeverCommits() {
        forbid(DUCKDB, "io.lalian.plan..", "io.lalian.warehouse..", "org.apache.iceberg.catalog..", CLI);
    }

    @Test
    void theCommandLineIsAShellOverTheApi() {
        forbid(CLI, "io.lalian.plan..", "io.lalian.warehouse..", "org.apache.iceberg..", "org.duckdb..", DUCKDB);
    }

    @Test
    void theCoresPackagesFormLayers() {
        slices().matching("io.lalian.(*)..").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void hadoopIsNotOnTheClassPath() {
        assertThatThrownBy(() -> Class.forName("org.apache.hadoop.conf.Configuration"))
                .isInstanceOf(ClassNotFoundException.class);
    }

    private static void forbid(String user, String... used) {
        noClasses()
                .that()
                .resideInAPackage(user)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(used)
                .check(PRODUCT);
    }
}
