package dev.roost.sync.stream;

import dev.roost.scope.Scope;
import dev.roost.sync.Promise;
import java.util.concurrent.Flow;
import org.reactivestreams.tck.flow.FlowSubscriberBlackboxVerification;
import org.testng.annotations.AfterMethod;
import org.testng.annotations.BeforeMethod;

/** The Reactive Streams TCK for the subscriber behind {@link Flows#fromPublisher}. */
@SuppressWarnings("exports") // TestNG needs a public class, and the test is patched into the module
public class SubscriberTckTest extends FlowSubscriberBlackboxVerification<Integer> {
    private Scope scope;

    public SubscriberTckTest() {
        super(PublisherTckTest.environment());
    }

    @BeforeMethod
    public void openScope() {
        scope = Scope.supervised(_ -> {}); // the kit signals errors on purpose
    }

    @AfterMethod
    public void closeScope() {
        scope.close();
    }

    @Override
    public Flow.Subscriber<Integer> createFlowSubscriber() {
        var subscriber = new Promise<Flow.Subscriber<? super Integer>>();
        scope.fork(Flows.<Integer>fromPublisher(subscriber::complete).toList());
        @SuppressWarnings("unchecked")
        var exact = (Flow.Subscriber<Integer>) subscriber.result().awaitUnchecked();
        return exact;
    }

    @Override
    public Integer createElement(int element) {
        return element;
    }
}
