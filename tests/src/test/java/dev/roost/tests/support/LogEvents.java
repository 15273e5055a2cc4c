package dev.roost.tests.support;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxy;
import ch.qos.logback.core.AppenderBase;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.slf4j.LoggerFactory;

/** Collects what a logger and those below it log, in place of printing it, until it is closed. */
public final class LogEvents extends AppenderBase<ILoggingEvent> implements AutoCloseable {
    public final Queue<ILoggingEvent> all = new ConcurrentLinkedQueue<>();
    private final Logger logger;

    public LogEvents(String name) {
        logger = (Logger) LoggerFactory.getLogger(name);
        start();
        logger.setAdditive(false);
        logger.addAppender(this);
    }

    public List<Throwable> failures() {
        return all.stream()
                .map(event -> ((ThrowableProxy) event.getThrowableProxy()).getThrowable())
                .toList();
    }

    @Override
    protected void append(ILoggingEvent event) {
        event.prepareForDeferredProcessing();
        all.add(event);
    }

    @Override
    public void close() {
        logger.detachAppender(this);
        logger.setAdditive(true);
    }
}
