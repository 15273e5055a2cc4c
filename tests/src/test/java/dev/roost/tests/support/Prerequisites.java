package dev.roost.tests.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

/** What a test needs beyond the JDK. */
public final class Prerequisites {
    private Prerequisites() {}

    /** Skips the test if something is lacking. In the project's own CI, which provides it, that is a failure. */
    public static void require(boolean present, String what) {
        if ("true".equals(System.getenv("CI"))) {
            assertThat(present).as("CI must provide " + what).isTrue();
        }
        assumeTrue(present, "This needs " + what);
    }
}
