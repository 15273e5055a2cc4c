import static dev.roost.executor.Async.*;

import dev.roost.executor.*;
import dev.roost.scope.*;
import java.util.*;
import java.util.function.*;
import org.assertj.core.api.Assertions;

class ScopeOpen extends Service {
    final Scope field = Scope.open(); // error: scope
    final Scope supervised = Scope.supervised(_ -> {});

    Scope wrong() {
        var scope = Scope.open(); // error: scope
        scope.fork(load());
        try (scope) {}
        try (var _ = Objects.requireNonNullElse(kept, Scope.open())) {} // error: scope
        Supplier<Scope> reference = Scope::open; // error: scope
        return Scope.open(); // error: scope
    }

    void right() {
        try (var _ = Scope.open(); Scope _ = (Scope.open())) {}
        try (var _ = flag ? Scope.open() : Scope.supervised(_ -> {})) {}
        var adopted = Scope.open();
        try (adopted) {}
        Assertions.assertThatThrownBy(Scope::open);
        @SuppressWarnings("roost:scope")
        var meant = Scope.open();
    }
}
