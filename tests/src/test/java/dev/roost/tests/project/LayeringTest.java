package dev.roost.tests.project;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** Which module may use which, checked on the compiled classes. */
class LayeringTest {
    private static final JavaClasses LIBRARY = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.roost");

    @Test
    void modulesUseOnlyThoseBelowThem() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("executor")
                .definedBy("dev.roost.executor..")
                .layer("compiler")
                .definedBy("dev.roost.compiler..")
                .layer("scope")
                .definedBy("dev.roost.scope..")
                .layer("sync")
                .definedBy("dev.roost.sync..")
                .layer("io")
                .definedBy("dev.roost.io..")
                .layer("nio")
                .definedBy("dev.roost.reactor.nio..")
                .layer("posix")
                .definedBy("dev.roost.reactor.posix..")
                .layer("epoll")
                .definedBy("dev.roost.reactor.epoll..")
                .layer("kqueue")
                .definedBy("dev.roost.reactor.kqueue..")
                .layer("testkit")
                .definedBy("dev.roost.testkit..")
                .whereLayer("executor")
                .mayNotAccessAnyLayer()
                .whereLayer("compiler")
                .mayOnlyAccessLayers("executor")
                .whereLayer("scope")
                .mayOnlyAccessLayers("executor")
                .whereLayer("sync")
                .mayOnlyAccessLayers("executor", "scope")
                .whereLayer("io")
                .mayOnlyAccessLayers("executor", "scope", "sync")
                .whereLayer("nio")
                .mayOnlyAccessLayers("executor")
                .whereLayer("posix")
                .mayOnlyAccessLayers("executor")
                .whereLayer("epoll")
                .mayOnlyAccessLayers("executor", "posix")
                .whereLayer("kqueue")
                .mayOnlyAccessLayers("executor", "posix")
                .whereLayer("testkit")
                .mayOnlyAccessLayers("executor", "scope", "sync", "io")
                .check(LIBRARY);
    }

    @Test
    void onlyScopeSeesTheExecutorsInsides() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.roost.executor..", "dev.roost.scope..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "dev.roost.executor.runtime", "dev.roost.executor.scheduler", "dev.roost.executor.dump")
                .check(LIBRARY);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.roost.(**)").should().beFreeOfCycles().check(LIBRARY);
    }
}
