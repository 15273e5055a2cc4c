package dev.roost.compiler.weave;

import dev.roost.compiler.weave.Layout.Point;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** All that is known of one block, ready for writing its code and its machine. */
final class Plan {
    /** A call that suspends. Awaits are numbered from 1. */
    record Await(int number, Awaits.Kind kind, Point point) {}

    final BlockSite site;
    final ClassDesc machine;
    final Body body;
    final List<Frame> frames;
    final NavigableMap<Integer, Await> awaits = new TreeMap<>(); // by step
    final Suppressions suppressions;
    final FinallyGuards guards;
    final Layout layout;
    final Setters setters;
    final boolean opensScope;

    /** The class that gets the woven code: the block's host if that can be changed, and otherwise the machine. */
    final ClassDesc home;

    /** Whether the woven code is still an instance method, so that a debugger shows its {@code this}. */
    final boolean keepsReceiver;

    Plan(BlockSite site, ClassDesc machine, Body body, boolean inHost, Host host, Hierarchy hierarchy) {
        this.site = site;
        this.machine = machine;
        this.body = body;
        home = inHost ? host.type() : machine;
        keepsReceiver = inHost && body.hasReceiver() && !host.isInterface();
        frames = Frames.of(body);
        suppressions = new Suppressions(body, frames);
        NavigableMap<Integer, Awaits.Kind> kinds = Awaits.in(body, hierarchy, site.origin());
        guards = new FinallyGuards(body, frames, kinds.keySet());
        setters = new Setters(machine);
        opensScope = opensScope(body, suppressions);

        Liveness liveness = new Liveness(body);
        Frame parameters = Frames.atEntry(body);
        BitSet pinned = new BitSet();
        for (int step : kinds.isEmpty() ? List.of(0) : kinds.keySet()) {
            pinned.or(live(liveness, step));
        }
        for (int slot = pinned.nextSetBit(0); slot >= 0; slot = pinned.nextSetBit(slot + 1)) {
            pinned.set(slot, slot < parameters.locals().size() && !liveness.isAssigned(slot));
        }
        layout = new Layout(parameters, live(liveness, 0), pinned, type -> hierarchy.isAccessible(type, machine));
        kinds.forEach((step, kind) -> {
            Point point = layout.add(frames.get(step).pop(1), live(liveness, step));
            awaits.put(step, new Await(awaits.size() + 1, kind, point));
        });
    }

    /** Returns the name of the method with the woven code, which is the name that the lambda had. */
    String methodName() {
        return body.method().methodName().stringValue();
    }

    MethodTypeDesc methodType() {
        return MethodTypeDesc.of(Names.POLL, machine, Names.CONTEXT);
    }

    private BitSet live(Liveness liveness, int step) {
        BitSet live = liveness.before(step);
        live.or(guards.failures(step));
        if (keepsReceiver) {
            live.set(0);
        }
        return live;
    }

    private static boolean opensScope(Body body, Suppressions suppressions) {
        for (int step = 0; step < body.size(); step++) {
            if (Awaits.opensScope(body, step, suppressions)) {
                return true;
            }
        }
        return false;
    }
}
