package dev.roost.testkit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/** Gives another kind of test, such as a {@code @ParameterizedTest}, all that {@link AsyncTest} describes. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@ExtendWith(AsyncTestExtension.class)
@SuppressWarnings("exports") // only JUnit needs the extension, and the package is open to it
public @interface OnVirtualTime {}
