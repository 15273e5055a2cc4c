package dev.roost.compiler.weave;

import static java.lang.constant.ConstantDescs.CD_Throwable;

import java.lang.classfile.Attributes;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.attribute.StackMapFrameInfo;
import java.lang.classfile.attribute.StackMapTableAttribute;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.ExceptionCatch;
import java.lang.classfile.instruction.LineNumber;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.lang.classfile.instruction.ThrowInstruction;
import java.lang.constant.ClassDesc;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A method's code as a graph. Its instructions are numbered from 0, and such a number is called a step. */
final class Body {
    /** An entry of the exception table. A null {@code type} catches anything, as for a {@code finally}. */
    record Catch(int start, int end, int handler, @Nullable ClassDesc type) {
        boolean catchesAll() {
            return type == null || type.equals(CD_Throwable);
        }
    }

    private final MethodModel method;
    private final CodeAttribute code;
    private final List<Instruction> instructions = new ArrayList<>();
    private final List<Catch> catches = new ArrayList<>();
    private final BitSet targets = new BitSet();
    private final BitSet lineStarts = new BitSet();
    private final int[] lines;
    private final int[] stepAtOffset;

    Body(MethodModel method) {
        this.method = method;
        code = method.findAttribute(Attributes.code()).orElseThrow();
        lines = new int[code.codeLength()];
        stepAtOffset = new int[code.codeLength() + 1];
        int offset = 0;
        int line = -1;
        for (CodeElement element : code.elementList()) {
            if (element instanceof Instruction instruction) {
                lines[size()] = line;
                instructions.add(instruction);
                offset += instruction.sizeInBytes();
                stepAtOffset[offset] = size();
            } else if (element instanceof LineNumber number) {
                line = number.line();
                lineStarts.set(size());
            }
        }
        for (ExceptionCatch entry : code.exceptionHandlers()) {
            ClassDesc type = entry.catchType().map(ClassEntry::asSymbol).orElse(null);
            catches.add(new Catch(step(entry.tryStart()), step(entry.tryEnd()), step(entry.handler()), type));
        }
        for (StackMapFrameInfo frame : stackMap()) {
            targets.set(step(frame.target()));
        }
    }

    MethodModel method() {
        return method;
    }

    CodeAttribute code() {
        return code;
    }

    boolean hasReceiver() {
        return !method.flags().has(AccessFlag.STATIC);
    }

    /** Returns the types of the receiver, if there is one, and of the parameters. */
    List<ClassDesc> parameters() {
        List<ClassDesc> types = new ArrayList<>(method.methodTypeSymbol().parameterList());
        if (hasReceiver()) {
            types.addFirst(method.parent().orElseThrow().thisClass().asSymbol());
        }
        return types;
    }

    List<StackMapFrameInfo> stackMap() {
        return code.findAttribute(Attributes.stackMapTable())
                .map(StackMapTableAttribute::entries)
                .orElse(List.of());
    }

    int size() {
        return instructions.size();
    }

    /** Returns the instruction at {@code step}. */
    Instruction get(int step) {
        return instructions.get(step);
    }

    int step(Label label) {
        return stepAtOffset[code.labelToBci(label)];
    }

    /** Returns the source line of {@code step}, or -1 if the class file has none. */
    int line(int step) {
        return lines[step];
    }

    boolean startsLine(int step) {
        return lineStarts.get(step);
    }

    /** Tells whether {@code step} can be reached other than from the step before. */
    boolean isTarget(int step) {
        return targets.get(step);
    }

    List<Catch> catches() {
        return catches;
    }

    /** Returns the handlers that an exception at {@code step} may reach, in the order in which they are tried. */
    List<Catch> handlers(int step) {
        List<Catch> handlers = new ArrayList<>();
        for (Catch entry : catches) {
            if (entry.start() <= step && step < entry.end()) {
                handlers.add(entry);
                if (entry.catchesAll()) {
                    break;
                }
            }
        }
        return handlers;
    }

    /** Returns the steps that can follow {@code step} when it throws nothing. */
    List<Integer> successors(int step) {
        return switch (get(step)) {
            case BranchInstruction jump when isGoto(jump) -> List.of(step(jump.target()));
            case BranchInstruction jump -> List.of(step + 1, step(jump.target()));
            case TableSwitchInstruction table -> steps(table.defaultTarget(), table.cases());
            case LookupSwitchInstruction lookup -> steps(lookup.defaultTarget(), lookup.cases());
            case ReturnInstruction _, ThrowInstruction _ -> List.of();
            default -> List.of(step + 1);
        };
    }

    static boolean isGoto(Instruction instruction) {
        return instruction.opcode() == Opcode.GOTO || instruction.opcode() == Opcode.GOTO_W;
    }

    private List<Integer> steps(Label otherwise, List<SwitchCase> cases) {
        List<Integer> steps = new ArrayList<>(List.of(step(otherwise)));
        for (SwitchCase switchCase : cases) {
            steps.add(step(switchCase.target()));
        }
        return steps;
    }
}
