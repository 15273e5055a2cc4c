package dev.roost.testkit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Test;

/**
 * A test with a fresh runtime current, on {@linkplain VirtualTime virtual time}. It and its {@code @BeforeEach} and
 * {@code @AfterEach} methods run on one thread of their own, and may take {@link dev.roost.executor.Roost} and {@link
 * VirtualTime} parameters.
 *
 * <p>It fails if it leaves a task running or a socket open, if it deadlocks, or if it outlasts its {@code @Timeout} (45
 * seconds of real time if it has none). The failure shows the task tree.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Test
@OnVirtualTime
public @interface AsyncTest {}
