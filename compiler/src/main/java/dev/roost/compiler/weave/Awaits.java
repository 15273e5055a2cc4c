package dev.roost.compiler.weave;

import static java.lang.constant.ConstantDescs.MTD_void;

import dev.roost.compiler.weave.Body.Catch;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Finds the calls at which a block can suspend. */
final class Awaits {
    enum Kind {
        AWAIT,
        /** The closing of an {@code AsyncCloseable}. */
        CLOSE,
        /** The closing of something that only a test at run time can tell from an {@code AsyncCloseable}. */
        POSSIBLE_CLOSE
    }

    private record Visit(int step, int monitors) {}

    private Awaits() {}

    /** Returns the kind of each step that suspends. */
    static NavigableMap<Integer, Kind> in(Body body, Hierarchy hierarchy, Origin origin) {
        NavigableMap<Integer, Kind> awaits = new TreeMap<>();
        boolean locks = false;
        for (int step = 0; step < body.size(); step++) {
            locks |= body.get(step).opcode() == Opcode.MONITORENTER;
            if (!(body.get(step) instanceof InvokeInstruction call) || !isVirtual(call)) {
                continue;
            }
            ClassDesc owner = call.owner().asSymbol();
            if (isAwait(call) && hierarchy.isSubtype(owner, Names.FUTURE)) {
                awaits.put(step, Kind.AWAIT);
            } else if (isClose(call) && hierarchy.isSubtype(owner, Names.ASYNC_CLOSEABLE)) {
                awaits.put(step, Kind.CLOSE);
            } else if (isClose(call)
                    && hierarchy.isSubtype(owner, Names.AUTO_CLOSEABLE)
                    && hierarchy.mayBe(owner, Names.ASYNC_CLOSEABLE)) {
                awaits.put(step, Kind.POSSIBLE_CLOSE);
            }
        }
        if (locks) {
            excludeLocked(awaits, body, origin);
        }
        return awaits;
    }

    /** Tells whether {@code step} opens a scope that has a body. A supervised one has only in a try header. */
    static boolean opensScope(Body body, int step, Suppressions suppressions) {
        return body.get(step) instanceof InvokeInstruction call
                && call.opcode() == Opcode.INVOKESTATIC
                && call.owner().matches(Names.SCOPE)
                && (call.name().equalsString("open")
                        || (call.name().equalsString("supervised") && suppressions.makesResource(step)));
    }

    private static boolean isVirtual(InvokeInstruction call) {
        return call.opcode() == Opcode.INVOKEVIRTUAL || call.opcode() == Opcode.INVOKEINTERFACE;
    }

    private static boolean isAwait(InvokeInstruction call) {
        return (call.name().equalsString("await") || call.name().equalsString("awaitUnchecked"))
                && call.typeSymbol().parameterCount() == 0
                && !call.typeSymbol().returnType().isPrimitive();
    }

    private static boolean isClose(InvokeInstruction call) {
        return call.name().equalsString("close") && call.typeSymbol().equals(MTD_void);
    }

    /** A monitor belongs to a thread, so nothing suspends under one. An ordinary resource may still be closed there. */
    private static void excludeLocked(NavigableMap<Integer, Kind> awaits, Body body, Origin origin) {
        BitSet locked = underMonitor(body);
        for (int step = locked.nextSetBit(0); step >= 0; step = locked.nextSetBit(step + 1)) {
            Kind kind = awaits.remove(step);
            if (kind == Kind.AWAIT || kind == Kind.CLOSE) {
                throw new WeaveException(
                        origin.at(body.line(step)),
                        "it would suspend while holding a monitor, which belongs to a thread. Move this "
                                + (kind == Kind.AWAIT ? "await" : "resource")
                                + " out of the synchronized statement, or use Roost's Mutex.");
            }
        }
    }

    private static BitSet underMonitor(Body body) {
        BitSet locked = new BitSet();
        BitSet seen = new BitSet();
        var pending = new ArrayDeque<Visit>();
        pending.push(new Visit(0, 0));
        while (!pending.isEmpty()) {
            Visit visit = pending.pop();
            int step = visit.step();
            int monitors = visit.monitors();
            if (seen.get(step)) {
                continue;
            }
            seen.set(step);
            locked.set(step, monitors > 0);
            for (Catch entry : body.handlers(step)) {
                pending.push(new Visit(entry.handler(), monitors));
            }
            int change = switch (body.get(step).opcode()) {
                case MONITORENTER -> 1;
                case MONITOREXIT -> -1;
                default -> 0;
            };
            for (int next : body.successors(step)) {
                pending.push(new Visit(next, monitors + change));
            }
        }
        return locked;
    }
}
