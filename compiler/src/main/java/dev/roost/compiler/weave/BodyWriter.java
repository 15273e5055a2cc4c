package dev.roost.compiler.weave;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_Throwable;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.roost.compiler.weave.Body.Catch;
import dev.roost.compiler.weave.FinallyGuards.Guard;
import dev.roost.compiler.weave.FinallyGuards.Handler;
import dev.roost.compiler.weave.FinallyGuards.Original;
import dev.roost.compiler.weave.Plan.Await;
import dev.roost.compiler.weave.Value.Reference;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.IncrementInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.LocalVariable;
import java.lang.classfile.instruction.LocalVariableType;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Writes a block's woven code. All that has no counterpart in the source comes before the first line number, so that
 * breakpoints and coverage see only the user's lines.
 */
final class BodyWriter {
    private static final MethodTypeDesc COMBINE = MethodTypeDesc.of(CD_Throwable, CD_Throwable, CD_Throwable);
    private static final MethodTypeDesc READY = MethodTypeDesc.of(Names.POLL, CD_Object);

    private final CodeBuilder code;
    private final Plan plan;
    private final Body body;
    private final Calls calls;
    private final Access access;
    private final Allocations allocations;
    private final Output output;
    private final AwaitWriter awaits;
    private final Map<Guard, Label> guards = new HashMap<>();
    private final Queue<Guard> unwrittenGuards = new ArrayDeque<>();

    BodyWriter(CodeBuilder code, Plan plan, Calls calls, Access access) {
        this.code = code;
        this.plan = plan;
        this.calls = calls;
        this.access = access;
        body = plan.body;
        allocations = new Allocations(plan, access);
        output = new Output(code, plan, allocations.deferred());
        awaits = new AwaitWriter(code, plan, output);
    }

    void write() {
        if (!plan.awaits.isEmpty()) {
            Label start = awaits.dispatch();
            writeGuards();
            output.bindEntry(start);
        }
        awaits.start();
        for (int step = 0; step < body.size(); step++) {
            if (body.isTarget(step) || followsPossibleClose(step)) {
                output.bind(output.label(step), plan.frames.get(step));
            } else {
                code.labelBinding(output.label(step));
            }
            if (body.startsLine(step)) {
                code.lineNumber(body.line(step));
            }
            write(step);
        }
        code.labelBinding(output.label(body.size()));
        for (Catch entry : body.catches()) {
            cover(output.label(entry.start()), output.label(entry.end()), output.label(entry.handler()), entry.type());
        }
        describeVariables();
        output.finish();
    }

    private boolean followsPossibleClose(int step) {
        Await await = plan.awaits.get(step - 1);
        return await != null && await.kind() == Awaits.Kind.POSSIBLE_CLOSE;
    }

    private void write(int step) {
        Instruction instruction = body.get(step);
        OptionalInt failure = plan.suppressions.suppressedOn(step);
        Await await = plan.awaits.get(step);
        if (await != null) {
            awaits.write(step, await);
        } else if (Awaits.opensScope(body, step, plan.suppressions)) {
            awaits.openScope((InvokeInstruction) instruction);
        } else if (failure.isPresent()) {
            code.invokestatic(Names.MACHINE, "combine", COMBINE).astore(output.slot(failure.getAsInt()));
        } else if (!calls.replace(code, body, step) && !allocations.replace(code, output, step)) {
            copy(instruction);
        }
    }

    private void copy(Instruction instruction) {
        switch (instruction) {
            case LoadInstruction load -> code.loadLocal(load.typeKind(), output.slot(load.slot()));
            case StoreInstruction store -> code.storeLocal(store.typeKind(), output.slot(store.slot()));
            case IncrementInstruction increment -> code.iinc(output.slot(increment.slot()), increment.constant());
            case BranchInstruction branch -> code.branch(branch.opcode(), output.label(branch.target()));
            case TableSwitchInstruction table ->
                code.tableswitch(
                        table.lowValue(),
                        table.highValue(),
                        output.label(table.defaultTarget()),
                        relabel(table.cases()));
            case LookupSwitchInstruction lookup ->
                code.lookupswitch(output.label(lookup.defaultTarget()), relabel(lookup.cases()));
            case ReturnInstruction _ -> {
                if (plan.site.signature().returnType().equals(CD_void)) {
                    code.invokestatic(Names.POLL, "done", MethodTypeDesc.of(Names.POLL), true);
                } else {
                    Conversions.convert(code, body.method().methodTypeSymbol().returnType(), CD_Object);
                    code.invokestatic(Names.POLL, "ready", READY, true);
                }
                code.areturn();
            }
            case Instruction _ when access.isDenied(instruction) -> access.bridge(code, instruction);
            default -> code.with(instruction);
        }
    }

    private List<SwitchCase> relabel(List<SwitchCase> cases) {
        return cases.stream()
                .map(original -> SwitchCase.of(original.caseValue(), output.label(original.target())))
                .toList();
    }

    /** Writes the guards, and puts the handlers of the steps that they cover at the top of the exception table. */
    private void writeGuards() {
        for (int start = 0, end = 1; start < body.size(); start = end++) {
            List<Handler> handlers = plan.guards.handlers(start);
            while (end < body.size() && plan.guards.handlers(end).equals(handlers)) {
                end++;
            }
            cover(output.label(start), output.label(end), handlers);
        }
        while (!unwrittenGuards.isEmpty()) {
            Guard guard = unwrittenGuards.remove();
            output.bind(label(guard), plan.frames.get(guard.start()).push(new Reference(Names.CANCELLED)));
            code.aload(output.slot(guard.slot()))
                    .swap()
                    .invokestatic(Names.MACHINE, "combine", COMBINE)
                    .athrow();
            cover(label(guard), code.newBoundLabel(), guard.outer());
        }
    }

    private void cover(Label start, Label end, List<Handler> handlers) {
        for (Handler handler : handlers) {
            cover(start, end, label(handler), handler.type());
        }
    }

    private void cover(Label start, Label end, Label handler, @Nullable ClassDesc type) {
        if (type == null) {
            code.exceptionCatchAll(start, end, handler);
        } else {
            code.exceptionCatch(start, end, handler, type);
        }
    }

    private Label label(Handler handler) {
        return switch (handler) {
            case Original original -> output.label(original.step());
            case Guard guard ->
                guards.computeIfAbsent(guard, _ -> {
                    unwrittenGuards.add(guard);
                    return code.newLabel();
                });
        };
    }

    private void describeVariables() {
        for (CodeElement element : body.code().elementList()) {
            if (element instanceof LocalVariable local) {
                Label start = output.label(local.startScope());
                code.localVariable(
                        output.slot(local.slot()), local.name(), local.type(), start, output.label(local.endScope()));
            } else if (element instanceof LocalVariableType local) {
                Label start = output.label(local.startScope());
                code.localVariableType(
                        output.slot(local.slot()),
                        local.name(),
                        local.signature(),
                        start,
                        output.label(local.endScope()));
            }
        }
    }
}
