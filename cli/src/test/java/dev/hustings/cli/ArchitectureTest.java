package dev.hustings.cli;

import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    @Test
    void dependenciesPointOneWay() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("history")
                .definedBy("dev.hustings.history..")
                .layer("checkers")
                .definedBy("dev.hustings.checkers..")
                .layer("nemesis")
                .definedBy("dev.hustings.nemesis..")
                .layer("sandbox")
                .definedBy("dev.hustings.sandbox..")
                .layer("report")
                .definedBy("dev.hustings.report..")
                .layer("harness")
                .definedBy("dev.hustings.harness..")
                .layer("systems")
                .definedBy("dev.hustings.systems..")
                .layer("containers")
                .definedBy("dev.hustings.containers..")
                .layer("cli")
                .definedBy("dev.hustings.cli..")
                .whereLayer("history")
                .mayNotAccessAnyLayer()
                .whereLayer("sandbox")
                .mayNotAccessAnyLayer()
                .whereLayer("checkers")
                .mayOnlyAccessLayers("history")
                .whereLayer("nemesis")
                .mayOnlyAccessLayers("history", "checkers")
                .whereLayer("report")
                .mayOnlyAccessLayers("history", "checkers")
                .whereLayer("systems")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("containers")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("cli")
                .mayNotBeAccessedByAnyLayer()
                .check(new ClassFileImporter()
                        .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                        .importPackages("dev.hustings"));
    }
}
