package dev.roost.executor.runtime;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.Future;
import dev.roost.executor.Roost;
import dev.roost.executor.dump.Dump;
import dev.roost.executor.dump.Heading;
import dev.roost.executor.dump.Shape;
import dev.roost.executor.scheduler.Worker;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One walk of a runtime's tree, depth first and without recursion, to make a dump.
 *
 * <p>It stops nothing. Each list of children is copied under its lock, and all else is read as it happens to be: what
 * has been waiting is exact, and what is on the move may be a moment out of date.
 */
public final class Survey {
    private static final Heading ARM = new Heading("arm", null, "waiting", false, null);

    private record Arm(Future<?> future) {}

    /** An entry whose children are being visited. Each of those is a Root, a Group or an Arm. */
    private record Visit(Heading heading, List<String> lines, Iterator<?> rest, Map<Shape, Integer> children) {
        Visit(Heading heading, List<String> lines, List<?> below) {
            this(heading, lines, below.iterator(), below.isEmpty() ? Map.of() : new LinkedHashMap<>());
        }
    }

    private final LocalRuntime runtime;
    private final Shape.Pool pool = new Shape.Pool();
    private final IdentityHashMap<Object, Worker> running = new IdentityHashMap<>();
    private final IdentityHashMap<Root, List<ThreadRoot>> blockingWork =
            new IdentityHashMap<>(); // by the root that awaits it
    private final Set<Future<?>> branched = Collections.newSetFromMap(new IdentityHashMap<>());

    private Survey(LocalRuntime runtime) {
        this.runtime = runtime;
        for (Worker worker : runtime.scheduler.workers()) {
            running.put(worker.current(), worker);
        }
        for (ThreadRoot work : runtime.blockingWork) {
            Root awaiter = requireNonNull(work.enclosing()).root();
            blockingWork.computeIfAbsent(awaiter, _ -> new ArrayList<>()).add(work);
        }
    }

    /** Takes a dump of {@code roost}. */
    public static Dump dump(Roost roost) {
        return new Survey((LocalRuntime) roost).walk();
    }

    private Dump walk() {
        Set<Root> tops = new LinkedHashSet<>(runtime.anchors.list());
        blockingWork.keySet().stream()
                .filter(awaiter -> awaiter.enclosing() == null) // a detached region is listed only for its scopes
                .forEach(tops::add);
        Deque<Visit> path = new ArrayDeque<>();
        path.push(new Visit(new Heading("runtime", null, "open", false, null), List.of(), List.copyOf(tops)));
        while (true) {
            Visit visit = path.element();
            if (visit.rest.hasNext()) {
                Visit child = visit(visit.rest.next());
                if (child != null) {
                    path.push(child);
                }
                continue;
            }
            Shape shape = pool.of(visit.heading, visit.lines, visit.children);
            path.pop();
            if (path.isEmpty()) {
                return new Dump(runtime.scheduler.name(), shape);
            }
            path.element().children.merge(shape, 1, Integer::sum);
        }
    }

    private @Nullable Visit visit(Object entry) {
        return switch (entry) {
            case Fiber<?> task -> task.isDone() ? null : visitTask(task);
            case ThreadRoot thread -> visitThread(thread);
            case DetachedRegion region ->
                visit(new Heading("detached region", null, "open", region.cancelled, null), region, region.polled);
            case Group group ->
                new Visit(
                        new Heading(group.kind(), null, group.state(), group.isCancelled(), null),
                        List.of(),
                        group.children());
            default -> visit(ARM, null, ((Arm) entry).future);
        };
    }

    private Visit visitTask(Fiber<?> task) {
        TaskLabel label = TaskLabel.of(task);
        Worker worker = running.get(task);
        if (worker != null) {
            List<String> stack = Frames.ofRunning(worker);
            if (task.equals(worker.current())) {
                Heading heading = new Heading(Heading.TASK, label.name(), "running", task.cancelled, label.site());
                return visit(heading, task, stack, null);
            }
        }
        String state = task.isIdle() ? "waiting" : "runnable";
        return visit(new Heading(Heading.TASK, label.name(), state, task.cancelled, label.site()), task, task.future());
    }

    private Visit visitThread(ThreadRoot root) {
        Thread thread = root.thread;
        Future<?> awaited = root.isBusy() ? root.awaited : null;
        String kind = root.isBlockingWork() ? "blocking work" : "thread";
        if (thread == null) {
            return visit(new Heading(kind, null, "runnable", root.cancelled, null), root, List.of(), null);
        }
        String name = root.isBlockingWork() || thread.getName().isEmpty() ? null : thread.getName();
        String state = awaited != null ? "waiting" : thread.isAlive() ? "running" : "ended";
        List<String> stack = awaited != null ? Frames.ofAwait(thread) : Frames.ofRunning(thread);
        return visit(new Heading(kind, name, state, root.cancelled, null), root, stack, awaited);
    }

    private Visit visit(Heading heading, @Nullable Root root, @Nullable Future<?> awaited) {
        return visit(heading, root, List.of(), awaited);
    }

    private Visit visit(Heading heading, @Nullable Root root, List<String> stack, @Nullable Future<?> awaited) {
        Chain chain = new Chain();
        chain.lines.addAll(stack);
        Future<?> last = chain.follow(awaited);
        List<Object> below = new ArrayList<>();
        if (!chain.arms.isEmpty() && branched.add(last)) {
            chain.arms.forEach(arm -> below.add(new Arm(arm)));
        }
        if (root != null) {
            below.addAll(blockingWork.getOrDefault(root, List.of()));
            below.addAll(root.hasGroups() ? root.groups().reversed() : List.of());
        }
        return new Visit(heading, chain.lines, below);
    }
}
