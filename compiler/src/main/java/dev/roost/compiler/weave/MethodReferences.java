package dev.roost.compiler.weave;

import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.constant.ConstantDescs.CD_void;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.DirectMethodHandleDesc.Kind;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.List;

/** Spells out a method reference as the lambda that it stands for, so that {@code future::await} is woven like any block. */
final class MethodReferences {
    private MethodReferences() {}

    static Body asLambda(BlockSite site, String name) {
        List<ClassDesc> parameters = new ArrayList<>(site.captures().parameterList());
        parameters.addAll(site.signature().parameterList());
        MethodTypeDesc type = MethodTypeDesc.of(site.signature().returnType(), parameters);
        byte[] scratch = Weaver.CLASS_FILES.build(
                site.origin().type(),
                host -> host.withMethodBody(name, type, ACC_STATIC, code -> write(code, site, type)));
        return new Body(Weaver.CLASS_FILES.parse(scratch).methods().getFirst());
    }

    private static void write(CodeBuilder code, BlockSite site, MethodTypeDesc type) {
        DirectMethodHandleDesc target = site.implementation();
        if (site.line() >= 0) {
            code.lineNumber(site.line());
        }
        if (target.kind() == Kind.CONSTRUCTOR) {
            code.new_(target.owner()).dup();
        }
        for (int i = 0; i < type.parameterCount(); i++) {
            code.loadLocal(TypeKind.from(type.parameterType(i)), code.parameterSlot(i));
            if (i >= site.captures().parameterCount()) {
                Conversions.convert(
                        code, type.parameterType(i), target.invocationType().parameterType(i));
            }
        }
        Opcode opcode = switch (target.kind()) {
            case STATIC, INTERFACE_STATIC -> Opcode.INVOKESTATIC;
            case VIRTUAL -> Opcode.INVOKEVIRTUAL;
            case INTERFACE_VIRTUAL -> Opcode.INVOKEINTERFACE;
            default -> Opcode.INVOKESPECIAL;
        };
        MethodTypeDesc descriptor = MethodTypeDesc.ofDescriptor(target.lookupDescriptor());
        code.invoke(opcode, target.owner(), target.methodName(), descriptor, target.isOwnerInterface());
        if (!type.returnType().equals(CD_void)) {
            Conversions.convert(code, target.invocationType().returnType(), type.returnType());
        }
        code.return_(TypeKind.from(type.returnType()));
    }
}
