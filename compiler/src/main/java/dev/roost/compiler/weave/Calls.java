package dev.roost.compiler.weave;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Instruction;
import java.lang.classfile.attribute.StackMapTableAttribute;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.List;
import java.util.Optional;

/**
 * Rewrites the instructions that change in any method, block or not: those that make a block, and those that fork. A
 * block that goes straight into {@code async} or {@code fork} becomes its machine at once, and any other a factory.
 */
final class Calls {
    private static final List<ClassDesc> FORKABLE = List.of(Names.FUTURE, Names.BLOCK, Names.VOID_BLOCK);
    private static final MethodTypeDesc FORK = MethodTypeDesc.of(Names.FUTURE, CD_Object, Names.FUTURE, CD_String);

    private final Host host;
    private final Machines machines;

    Calls(Host host, Machines machines) {
        this.host = host;
        this.machines = machines;
    }

    boolean changes(Body body) {
        for (int step = 0; step < body.size(); step++) {
            if (isFork(body.get(step)) || host.site(body, step).isPresent()) {
                return true;
            }
        }
        return false;
    }

    /** Writes a method that is not a block. Its frames stay true, as each replacement leaves the same types behind. */
    void copy(CodeBuilder code, Body body) {
        int step = 0;
        for (CodeElement element : body.code().elementList()) {
            if (!(element instanceof Instruction && replace(code, body, step++))) {
                code.with(element);
            }
        }
        if (!body.stackMap().isEmpty()) {
            code.with(StackMapTableAttribute.of(body.stackMap()));
        }
    }

    /** Writes what stands in for {@code step}, or returns false if it is to stay as it is. */
    boolean replace(CodeBuilder code, Body body, int step) {
        Optional<BlockSite> made = host.site(body, step);
        if (made.isPresent()) {
            BlockSite site = made.get();
            if (startsAtOnce(body, step + 1)) {
                code.invokestatic(machines.machineFor(site), MachineClass.CREATE, site.createType());
            } else {
                code.invokestatic(machines.factoryFor(site), MachineClass.CREATE, site.captures());
            }
            return true;
        }
        if (!(body.get(step) instanceof InvokeInstruction call)) {
            return false;
        }
        boolean started = step > 0
                && startsAtOnce(body, step)
                && host.site(body, step - 1).isPresent();
        if (!isFork(call)) {
            return started;
        }
        ClassDesc work = call.typeSymbol().parameterType(0);
        if (!started && !work.equals(Names.FUTURE)) {
            code.invokeinterface(work, "start", MethodTypeDesc.of(Names.FUTURE));
        }
        code.loadConstant(host.origin(body).at(body.line(step)).toString())
                .invokestatic(Names.MACHINE, "fork", FORK)
                .checkcast(call.typeSymbol().returnType());
        return true;
    }

    /** Tells whether {@code step} starts a block that can only have come from the step before. */
    private static boolean startsAtOnce(Body body, int step) {
        return !body.isTarget(step)
                && body.get(step) instanceof InvokeInstruction call
                && (isFork(call) || takesWork(call, Names.ASYNC, "async"))
                && !call.typeSymbol().parameterType(0).equals(Names.FUTURE);
    }

    private static boolean isFork(Instruction instruction) {
        return instruction instanceof InvokeInstruction call && takesWork(call, Names.SCOPE, "fork");
    }

    private static boolean takesWork(InvokeInstruction call, ClassDesc owner, String name) {
        return call.name().equalsString(name)
                && call.owner().matches(owner)
                && call.typeSymbol().parameterCount() == 1
                && FORKABLE.contains(call.typeSymbol().parameterType(0));
    }
}
