package io.colonnade.tests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> !location.contains("Test"))
            .importPackages(
                    "io.colonnade.error",
                    "io.colonnade.resource",
                    "io.colonnade.storage",
                    "io.colonnade.planner",
                    "io.colonnade.jdbc",
                    "io.colonnade.formats");

    @Test
    void packagesFormNoCycles() {
        slices().matching("io.colonnade.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void storageKnowsNoSql() {
        noClasses()
                .that()
                .resideInAPackage("io.colonnade.storage..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.colonnade.planner..", "java.sql..")
                .check(PRODUCT);
    }

    @Test
    void thePlannerKnowsNoJdbc() {
        noClasses()
                .that()
                .resideInAPackage("io.colonnade.planner..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.colonnade.jdbc..", "java.sql..")
                .check(PRODUCT);
    }

    @Test
    void jsqlparserStaysInsideTheParser() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.colonnade.planner.parse..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..jsqlparser..")
                .check(PRODUCT);
    }
}
