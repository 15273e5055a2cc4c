package dev.roost.tests.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Future;
import dev.roost.io.TcpStream;
import dev.roost.scope.Task;
import dev.roost.sync.Channel;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MarkedFuturesTest {
    @ParameterizedTest
    @ValueSource(classes = {Future.class, Task.class, Channel.class, TcpStream.class})
    void everyPublicMethodThatReturnsALazyFutureIsMarkedAndNoneThatReturnsATask(Class<?> member) throws Exception {
        assertThat(publicMethodsOfModule(member))
                .filteredOn(method -> Future.class.isAssignableFrom(method.getReturnType()))
                .isNotEmpty()
                .filteredOn(method ->
                        method.isAnnotationPresent(CheckReturnValue.class) == (method.getReturnType() == Task.class))
                .as("methods that lack @CheckReturnValue, or have it and return a Task")
                .isEmpty();
    }

    private static List<Method> publicMethodsOfModule(Class<?> member) throws Exception {
        Path home = Path.of(
                member.getProtectionDomain().getCodeSource().getLocation().toURI());
        ModuleReference module = ModuleFinder.of(home).findAll().iterator().next();
        var methods = new ArrayList<Method>();
        try (var reader = module.open()) {
            for (String file :
                    reader.list().filter(name -> name.matches("dev/.*\\.class")).toList()) {
                Class<?> type =
                        Class.forName(file.replace(".class", "").replace('/', '.'), false, member.getClassLoader());
                if (Modifier.isPublic(type.getModifiers()) && isForUsers(type.getPackageName(), module)) {
                    methods.addAll(List.of(type.getDeclaredMethods()));
                }
            }
        }
        methods.removeIf(method -> method.isSynthetic()
                || !Modifier.isPublic(method.getModifiers())
                || !Modifier.isPublic(method.getReturnType().getModifiers()));
        return methods;
    }

    private static boolean isForUsers(String name, ModuleReference module) {
        return !name.equals("dev.roost.executor.support")
                && module.descriptor().exports().stream()
                        .anyMatch(export ->
                                !export.isQualified() && export.source().equals(name));
    }
}
