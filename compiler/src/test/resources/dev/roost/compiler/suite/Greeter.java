package suite;

import dev.roost.executor.Block;

public interface Greeter {
    default String greeting() {
        return "hello";
    }

    private String mark() {
        return "!";
    }

    static Block<String> name(Script script) {
        return () -> script.later(" world").await();
    }

    default Block<Object> greet(Script script) {
        return () -> script.later(greeting()).await() + name(script).start().await() + mark();
    }
}
