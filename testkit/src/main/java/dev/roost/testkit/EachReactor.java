package dev.roost.testkit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * A test that runs once for each reactor that works here, on real time, with a fresh runtime of two workers current. It
 * may take a {@link dev.roost.executor.Roost} parameter. Its thread, its time limit and the check for leaks are those of
 * {@link AsyncTest}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@TestTemplate
@ExtendWith(EachReactorExtension.class)
@SuppressWarnings("exports") // only JUnit needs the extension, and the package is open to it
public @interface EachReactor {}
