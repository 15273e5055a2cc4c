package dev.roost.testkit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * An {@link AsyncTest} that runs once for each of many seeds, until one fails. The seed decides the order of tasks and
 * threads, where tasks are preempted, and all that the simulated {@link Network} does. A failure names its seed, and
 * {@code -Droost.seed=} with that number replays it exactly. The test may also take {@link Network} and {@link
 * java.util.random.RandomGenerator} parameters.
 *
 * <p>One thing runs at a time, so tasks get their turn only while the test's thread awaits.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@TestTemplate
@ExtendWith(SimulationExtension.class)
@SuppressWarnings("exports") // only JUnit needs the extension, and the package is open to it
public @interface Simulation {
    /** How many seeds to try, from 1 up. The system property {@code roost.runs} overrides this. */
    int runs() default 100;
}
