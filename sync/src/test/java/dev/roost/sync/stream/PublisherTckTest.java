package dev.roost.sync.stream;

import dev.roost.scope.Scope;
import java.io.IOException;
import java.util.concurrent.Flow;
import org.reactivestreams.tck.TestEnvironment;
import org.reactivestreams.tck.flow.FlowPublisherVerification;
import org.testng.annotations.AfterMethod;
import org.testng.annotations.BeforeMethod;

/** The Reactive Streams TCK for {@link Flows#toPublisher}. */
@SuppressWarnings("exports") // TestNG needs a public class, and the test is patched into the module
public class PublisherTckTest extends FlowPublisherVerification<Long> {
    private Scope scope;

    public PublisherTckTest() {
        super(environment(), 1_000);
    }

    /** Waits long for what must happen, and briefly for what must not. */
    static TestEnvironment environment() {
        return new TestEnvironment(10_000, 30, 10);
    }

    @BeforeMethod
    public void openScope() {
        scope = Scope.supervised(_ -> {}); // some of the kit's subscribers throw on purpose
    }

    @AfterMethod
    public void closeScope() {
        scope.close();
    }

    @Override
    public Flow.Publisher<Long> createFlowPublisher(long count) {
        return Flows.toPublisher(
                scope,
                () -> AsyncStream.produce(out -> {
                    for (long i = 0; i < count; i++) {
                        out.emit(i).await();
                    }
                }));
    }

    @Override
    public Flow.Publisher<Long> createFailedFlowPublisher() {
        return Flows.toPublisher(
                scope,
                () -> AsyncStream.produce(_ -> {
                    throw new IOException("expected");
                }));
    }
}
