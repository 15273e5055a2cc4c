package dev.roost.compiler.weave;

import static dev.roost.compiler.weave.Names.ASYNC_CLOSEABLE;
import static dev.roost.compiler.weave.Names.CONTEXT;
import static dev.roost.compiler.weave.Names.FUTURE;
import static dev.roost.compiler.weave.Names.MACHINE;
import static dev.roost.compiler.weave.Names.POLL;
import static dev.roost.compiler.weave.Names.SCOPED_MACHINE;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_Throwable;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.MTD_void;
import static java.util.Objects.requireNonNull;

import dev.roost.compiler.weave.Layout.Field;
import dev.roost.compiler.weave.Layout.Point;
import dev.roost.compiler.weave.Plan.Await;
import dev.roost.compiler.weave.Value.Reference;
import dev.roost.compiler.weave.Value.Simple;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes the code that suspends and resumes, in the shape that {@code Machine} documents. */
final class AwaitWriter {
    private static final MethodTypeDesc ENTER = MethodTypeDesc.of(CD_int, CONTEXT);
    private static final MethodTypeDesc RESUMED = MethodTypeDesc.of(FUTURE);
    private static final MethodTypeDesc PROCEED = MethodTypeDesc.of(CD_boolean, FUTURE, CONTEXT);
    private static final MethodTypeDesc POLLING = MethodTypeDesc.of(CONTEXT, CONTEXT);
    private static final MethodTypeDesc POLL_FUTURE = MethodTypeDesc.of(POLL, CONTEXT);
    private static final MethodTypeDesc SUSPENDS = MethodTypeDesc.of(CD_boolean, POLL, CONTEXT);
    private static final MethodTypeDesc VALUE = MethodTypeDesc.of(CD_Object, POLL);
    private static final MethodTypeDesc SUSPEND = MethodTypeDesc.of(POLL, FUTURE, CD_int, CONTEXT);
    private static final MethodTypeDesc CLOSING = MethodTypeDesc.of(FUTURE, ASYNC_CLOSEABLE, CD_Throwable);

    private final CodeBuilder code;
    private final Plan plan;
    private final Output output;
    private final List<Label> polls = new ArrayList<>(); // where each await resumes

    AwaitWriter(CodeBuilder code, Plan plan, Output output) {
        this.code = code;
        this.plan = plan;
        this.output = output;
    }

    /** Writes the head of the method, which resumes at an await or else jumps to the returned label. */
    Label dispatch() {
        Label start = code.newLabel();
        List<SwitchCase> resumptions = new ArrayList<>();
        for (Await await : plan.awaits.values()) {
            resumptions.add(SwitchCase.of(await.number(), code.newLabel()));
            polls.add(code.newLabel());
        }
        machine().aload(output.contextSlot()).invokevirtual(MACHINE, "enter", ENTER);
        if (resumptions.size() == 1) {
            code.ifeq(start);
        } else {
            code.tableswitch(start, resumptions);
        }
        for (Await await : plan.awaits.values()) {
            output.bindEntry(resumptions.get(await.number() - 1).target());
            restore(await.point());
            clear(await.point());
            code.invokevirtual(MACHINE, "resumed", RESUMED)
                    .astore(output.futureSlot())
                    .goto_(polls.get(await.number() - 1));
        }
        return start;
    }

    /** Writes the code that turns the machine's captures into the original method's parameters. */
    void start() {
        Point start = plan.layout.start();
        if (plan.awaits.isEmpty()) {
            machine().invokevirtual(MACHINE, "enterOnce", MTD_void);
        }
        restore(start);
        if (!unpinnedReferences(start).isEmpty()) {
            clear(start);
            code.pop();
        } else if (!plan.awaits.isEmpty()) {
            code.nop(); // the first step may be a jump target too, and two frames cannot share a place
        }
    }

    /** Writes what stands in for the {@code await()} or {@code close()} at {@code step}. */
    void write(int step, Await await) {
        InvokeInstruction call = (InvokeInstruction) plan.body.get(step);
        if (await.kind() == Awaits.Kind.AWAIT) {
            await(await);
            code.invokestatic(MACHINE, "value", VALUE);
            if (!call.typeSymbol().returnType().equals(CD_Object)) {
                code.checkcast(call.typeSymbol().returnType());
            }
            return;
        }
        if (await.kind() == Awaits.Kind.POSSIBLE_CLOSE) {
            Label async = code.newLabel();
            code.dup().instanceOf(ASYNC_CLOSEABLE).ifne(async).with(call).goto_(output.label(step + 1));
            output.bind(async, plan.frames.get(step));
        }
        machine().swap();
        plan.suppressions.closedAfter(step).ifPresentOrElse(slot -> code.aload(output.slot(slot)), code::aconst_null);
        code.invokevirtual(MACHINE, "closing", CLOSING);
        if (plan.opensScope) {
            machine()
                    .invokevirtual(SCOPED_MACHINE, "context", MethodTypeDesc.of(CONTEXT))
                    .astore(output.contextSlot());
        }
        await(await);
        code.pop();
    }

    /** Writes a call that opens a scope, after which the block runs in the scope's context. */
    void openScope(InvokeInstruction call) {
        machine().invokevirtual(SCOPED_MACHINE, "opening", MTD_void).with(call).dup();
        machine()
                .swap()
                .invokevirtual(SCOPED_MACHINE, "opened", MethodTypeDesc.of(CONTEXT, CD_Object))
                .astore(output.contextSlot());
    }

    /** Turns the future on the stack into its ready poll. Operands beneath stay there unless the block suspends. */
    private void await(Await await) {
        Frame frame = await.point().frame();
        Label suspend = code.newLabel();
        Label ready = code.newLabel();
        int cx = output.contextSlot();
        code.dup().astore(output.futureSlot());
        code.aload(cx).invokestatic(MACHINE, "proceed", PROCEED).ifeq(suspend);

        output.bindAwaiting(polls.get(await.number() - 1), frame);
        code.aload(output.futureSlot()).aload(cx).invokestatic(MACHINE, "polling", POLLING);
        code.invokeinterface(FUTURE, "poll", POLL_FUTURE);
        code.dup()
                .aload(cx)
                .invokestatic(MACHINE, "suspends", SUSPENDS)
                .ifeq(ready)
                .pop();

        output.bindAwaiting(suspend, frame);
        save(await.point());
        code.aload(output.futureSlot()).loadConstant(await.number()).aload(cx);
        code.invokevirtual(MACHINE, "suspend", SUSPEND).areturn();

        output.bind(ready, frame.push(new Reference(POLL)));
    }

    /** Stores the live values, and leaves only the machine on the stack. */
    private void save(Point point) {
        Map<Field, Runnable> pushes = new LinkedHashMap<>();
        int locals = point.frame().locals().size();
        int[] stashed = output.stash(point.frame().operands());
        for (int slot = 0, operand = 0; slot < locals + point.frame().stack().size(); slot++) {
            Value value = point.value(slot);
            if (value == Simple.TOP) {
                continue;
            }
            int from = slot < locals ? output.slot(slot) : stashed[operand++];
            Field field = point.fields().get(slot);
            if (field != null && !point.isPinned(slot)) {
                pushes.put(field, () -> code.loadLocal(value.kind(), from));
            }
        }
        for (Field field : point.released()) {
            pushes.put(field, code::aconst_null);
        }
        plan.setters.call(
                machine(),
                List.copyOf(pushes.keySet()),
                field -> requireNonNull(pushes.get(field)).run());
    }

    /** Rebuilds the locals and the stack. A dead variable gets a zero, so that the original frames stay true. */
    private void restore(Point point) {
        int locals = point.frame().locals().size();
        for (int slot = plan.keepsReceiver ? 1 : 0;
                slot < locals + point.frame().stack().size();
                slot++) {
            Value value = point.value(slot);
            if (value == Simple.TOP) {
                continue;
            }
            Field field = point.fields().get(slot);
            if (field != null) {
                machine().getfield(plan.machine, field.name(), field.type());
                if (value instanceof Reference(ClassDesc type) && !type.equals(field.type())) {
                    code.checkcast(type);
                }
            } else {
                switch (value.kind()) {
                    case INT -> code.iconst_0();
                    case LONG -> code.lconst_0();
                    case FLOAT -> code.fconst_0();
                    case DOUBLE -> code.dconst_0();
                    default -> code.aconst_null();
                }
            }
            if (slot < locals) {
                code.storeLocal(value.kind(), output.slot(slot));
            }
        }
    }

    /** Lets go of the references that were restored, and pushes the machine. */
    private void clear(Point point) {
        plan.setters.call(machine(), unpinnedReferences(point), _ -> code.aconst_null());
    }

    private static List<Field> unpinnedReferences(Point point) {
        List<Field> fields = new ArrayList<>();
        point.fields().forEach((slot, field) -> {
            if (!point.isPinned(slot) && !field.type().isPrimitive()) {
                fields.add(field);
            }
        });
        return fields;
    }

    private CodeBuilder machine() {
        return code.aload(output.machineSlot());
    }
}
