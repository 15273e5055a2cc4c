package dev.roost.executor;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a method whose future does nothing unless the caller uses it. IntelliJ IDEA and Error Prone know the annotation
 * by its simple name, and flag a call that ignores the result. Roost's own compile-time check needs no mark.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface CheckReturnValue {}
