package dev.roost.executor.runtime;

import dev.roost.executor.spi.Propagator;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** Carries the key-value pairs of SLF4J's MDC. */
final class MdcPropagator implements Propagator<Map<String, String>> {
    @Override
    public @Nullable Map<String, String> capture() {
        Map<String, String> map = MDC.getCopyOfContextMap();
        return map == null || map.isEmpty() ? null : map;
    }

    @Override
    public void install(Map<String, String> snapshot) {
        MDC.setContextMap(snapshot);
    }

    @Override
    public void clear() {
        MDC.clear();
    }
}
