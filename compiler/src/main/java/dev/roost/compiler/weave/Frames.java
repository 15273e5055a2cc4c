package dev.roost.compiler.weave;

import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_MethodHandle;
import static java.lang.constant.ConstantDescs.CD_MethodType;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;

import dev.roost.compiler.weave.Value.Reference;
import dev.roost.compiler.weave.Value.Simple;
import dev.roost.compiler.weave.Value.Unborn;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.attribute.StackMapFrameInfo;
import java.lang.classfile.attribute.StackMapFrameInfo.ObjectVerificationTypeInfo;
import java.lang.classfile.attribute.StackMapFrameInfo.SimpleVerificationTypeInfo;
import java.lang.classfile.attribute.StackMapFrameInfo.UninitializedVerificationTypeInfo;
import java.lang.classfile.attribute.StackMapFrameInfo.VerificationTypeInfo;
import java.lang.classfile.instruction.ArrayLoadInstruction;
import java.lang.classfile.instruction.ArrayStoreInstruction;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.ConvertInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.MonitorInstruction;
import java.lang.classfile.instruction.NewMultiArrayInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.classfile.instruction.NewPrimitiveArrayInstruction;
import java.lang.classfile.instruction.NewReferenceArrayInstruction;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.classfile.instruction.StackInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.classfile.instruction.TypeCheckInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.DynamicConstantDesc;
import java.lang.constant.MethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Finds the types before each instruction. One pass is enough: wherever paths meet, the class file's stack map says what
 * the types are.
 */
final class Frames {
    private Frames() {}

    /** Returns a frame for each step of {@code body}, which must not be a constructor's. */
    static List<Frame> of(Body body) {
        var stackMap = body.stackMap().iterator();
        List<Frame> frames = new ArrayList<>(body.size());
        Frame frame = atEntry(body);
        for (int step = 0; step < body.size(); step++) {
            if (body.isTarget(step)) {
                StackMapFrameInfo given = stackMap.next();
                frame = new Frame(slots(body, given.locals()), slots(body, given.stack()));
            }
            frames.add(frame);
            frame = after(frame, body.get(step), step);
        }
        return frames;
    }

    /** Returns the frame that a call of the method starts with. */
    static Frame atEntry(Body body) {
        List<Value> parameters = new ArrayList<>();
        for (ClassDesc type : body.parameters()) {
            Frame.append(parameters, Value.of(type));
        }
        return new Frame(parameters, List.of());
    }

    /** Returns the number of stack slots that the arguments of a call take. */
    static int argumentSlots(MethodTypeDesc type) {
        int slots = 0;
        for (ClassDesc parameter : type.parameterList()) {
            slots += TypeKind.from(parameter).slotSize();
        }
        return slots;
    }

    private static Frame after(Frame frame, Instruction instruction, int step) {
        return switch (instruction) {
            case LoadInstruction load -> frame.push(frame.local(load.slot()));
            case StoreInstruction store -> {
                int size = store.typeKind().slotSize();
                yield frame.withLocal(store.slot(), frame.peek(size - 1)).pop(size);
            }
            case InvokeInstruction call -> afterCall(frame, call);
            case InvokeDynamicInstruction call -> afterCall(frame, call.typeSymbol(), 0);
            case FieldInstruction access -> afterAccess(frame, access);
            case ConstantInstruction constant -> frame.push(typeOf(constant));
            case StackInstruction shuffle -> afterShuffle(frame, shuffle.opcode());
            case OperatorInstruction operator -> afterOperator(frame, operator);
            case BranchInstruction branch -> frame.pop(operandsOf(branch));
            case ConvertInstruction convert ->
                frame.pop(convert.fromType().slotSize()).push(Value.of(convert.toType()));
            case TypeCheckInstruction check ->
                frame.pop(1)
                        .push(
                                check.opcode() == Opcode.CHECKCAST
                                        ? new Reference(check.type().asSymbol())
                                        : Simple.INT);
            case ArrayLoadInstruction load -> frame.pop(2).push(elementOf(frame.peek(1), load.typeKind()));
            case ArrayStoreInstruction store -> frame.pop(2 + store.typeKind().slotSize());
            case NewObjectInstruction _ -> frame.push(new Unborn(step));
            case NewPrimitiveArrayInstruction array ->
                frame.pop(1).push(new Reference(array.typeKind().upperBound().arrayType()));
            case NewReferenceArrayInstruction array ->
                frame.pop(1).push(new Reference(array.componentType().asSymbol().arrayType()));
            case NewMultiArrayInstruction array ->
                frame.pop(array.dimensions())
                        .push(new Reference(array.arrayType().asSymbol()));
            case MonitorInstruction _ -> frame.pop(1);
            default -> frame; // it changes no type, or else the next step has a frame of its own
        };
    }

    private static Frame afterCall(Frame frame, InvokeInstruction call) {
        Frame after = afterCall(frame, call.typeSymbol(), call.opcode() == Opcode.INVOKESTATIC ? 0 : 1);
        if (!call.name().equalsString(INIT_NAME)) {
            return after;
        }
        Value unborn = frame.peek(argumentSlots(call.typeSymbol()));
        Value born = new Reference(call.owner().asSymbol());
        after = new Frame(new ArrayList<>(after.locals()), new ArrayList<>(after.stack()));
        Collections.replaceAll(after.locals(), unborn, born);
        Collections.replaceAll(after.stack(), unborn, born);
        return after;
    }

    private static Frame afterCall(Frame frame, MethodTypeDesc type, int receivers) {
        Frame popped = frame.pop(argumentSlots(type) + receivers);
        return type.returnType().equals(CD_void) ? popped : popped.push(Value.of(type.returnType()));
    }

    private static Frame afterAccess(Frame frame, FieldInstruction access) {
        Value value = Value.of(access.typeSymbol());
        return switch (access.opcode()) {
            case GETSTATIC -> frame.push(value);
            case GETFIELD -> frame.pop(1).push(value);
            case PUTSTATIC -> frame.pop(value.kind().slotSize());
            default -> frame.pop(value.kind().slotSize() + 1);
        };
    }

    private static Frame afterOperator(Frame frame, OperatorInstruction operator) {
        int size = operator.typeKind().slotSize();
        return switch (operator.opcode()) {
            case INEG, LNEG, FNEG, DNEG -> frame;
            case ISHL, ISHR, IUSHR, LSHL, LSHR, LUSHR -> frame.pop(1);
            case ARRAYLENGTH -> frame.pop(1).push(Simple.INT);
            case FCMPL, FCMPG -> frame.pop(2).push(Simple.INT);
            case LCMP, DCMPL, DCMPG -> frame.pop(4).push(Simple.INT);
            default -> frame.pop(size);
        };
    }

    private static Frame afterShuffle(Frame frame, Opcode opcode) {
        return switch (opcode) {
            case POP -> frame.pop(1);
            case POP2 -> frame.pop(2);
            case DUP -> duplicate(frame, 1, 0);
            case DUP_X1 -> duplicate(frame, 1, 1);
            case DUP_X2 -> duplicate(frame, 1, 2);
            case DUP2 -> duplicate(frame, 2, 0);
            case DUP2_X1 -> duplicate(frame, 2, 1);
            case DUP2_X2 -> duplicate(frame, 2, 2);
            default -> duplicate(frame, 1, 1).pop(1); // swap
        };
    }

    private static Frame duplicate(Frame frame, int slots, int under) {
        List<Value> stack = new ArrayList<>(frame.stack());
        int top = stack.size();
        stack.addAll(top - slots - under, frame.stack().subList(top - slots, top));
        return new Frame(frame.locals(), stack);
    }

    private static int operandsOf(BranchInstruction branch) {
        return switch (branch.opcode()) {
            case GOTO, GOTO_W -> 0;
            case IFEQ, IFNE, IFLT, IFLE, IFGT, IFGE, IFNULL, IFNONNULL -> 1;
            default -> 2;
        };
    }

    private static Value elementOf(Value array, TypeKind kind) {
        if (kind != TypeKind.REFERENCE) {
            return Value.of(kind);
        }
        return array instanceof Reference(ClassDesc type) ? new Reference(type.componentType()) : Simple.NULL;
    }

    private static Value typeOf(ConstantInstruction constant) {
        if (constant.opcode() == Opcode.ACONST_NULL) {
            return Simple.NULL;
        }
        return switch (constant.constantValue()) {
            case String _ -> new Reference(CD_String);
            case ClassDesc _ -> new Reference(CD_Class);
            case MethodTypeDesc _ -> new Reference(CD_MethodType);
            case MethodHandleDesc _ -> new Reference(CD_MethodHandle);
            case DynamicConstantDesc<?> dynamic -> Value.of(dynamic.constantType());
            default -> Value.of(constant.typeKind());
        };
    }

    private static List<Value> slots(Body body, List<VerificationTypeInfo> types) {
        List<Value> slots = new ArrayList<>();
        for (VerificationTypeInfo type : types) {
            Frame.append(
                    slots,
                    switch (type) {
                        case ObjectVerificationTypeInfo object -> new Reference(object.classSymbol());
                        case UninitializedVerificationTypeInfo fresh -> new Unborn(body.step(fresh.newTarget()));
                        case SimpleVerificationTypeInfo simple ->
                            switch (simple) {
                                case INTEGER -> Simple.INT;
                                case FLOAT -> Simple.FLOAT;
                                case LONG -> Simple.LONG;
                                case DOUBLE -> Simple.DOUBLE;
                                case NULL -> Simple.NULL;
                                case TOP, UNINITIALIZED_THIS -> Simple.TOP;
                            };
                    });
        }
        return slots;
    }
}
