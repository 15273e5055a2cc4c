package dev.roost.compiler.weave;

import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_PRIVATE;
import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.List;

/** Writes the class of a block that is kept as a value. It holds the captures, and makes a machine for each start. */
record FactoryClass(ClassDesc factory, BlockSite site, ClassDesc machine) {
    void write(ClassBuilder type, Host host) {
        MachineClass.begin(type, host);
        type.withInterfaceSymbols(List.copyOf(site.interfaces()));
        for (int i = 0; i < site.captures().parameterCount(); i++) {
            type.withField(field(i), site.captures().parameterType(i), ACC_PRIVATE | ACC_FINAL);
        }
        type.withMethodBody(INIT_NAME, constructorType(), ACC_PRIVATE, this::construct);
        type.withMethodBody(MachineClass.CREATE, site.captures(), ACC_STATIC, this::create);
        type.withMethodBody("start", site.startType(), ACC_PUBLIC, this::start);
        for (MethodTypeDesc runType : site.runTypes()) {
            type.withMethodBody("run", runType, ACC_PUBLIC, code -> run(code, runType.returnType()));
        }
    }

    private void construct(CodeBuilder code) {
        code.aload(0).invokespecial(CD_Object, INIT_NAME, MTD_void);
        for (int i = 0; i < site.captures().parameterCount(); i++) {
            ClassDesc type = site.captures().parameterType(i);
            code.aload(0).loadLocal(TypeKind.from(type), code.parameterSlot(i)).putfield(factory, field(i), type);
        }
        code.return_();
    }

    private void create(CodeBuilder code) {
        code.new_(factory).dup();
        loadParameters(code, site.captures());
        code.invokespecial(factory, INIT_NAME, constructorType()).areturn();
    }

    private void start(CodeBuilder code) {
        for (int i = 0; i < site.captures().parameterCount(); i++) {
            code.aload(0).getfield(factory, field(i), site.captures().parameterType(i));
        }
        loadParameters(code, site.startType());
        code.invokestatic(machine, MachineClass.CREATE, site.createType()).areturn();
    }

    /** Blocks the thread until the block has ended, as the lambda would have. */
    private void run(CodeBuilder code, ClassDesc result) {
        code.aload(0);
        loadParameters(code, site.startType());
        code.invokevirtual(factory, "start", site.startType())
                .invokeinterface(Names.FUTURE, "await", MethodTypeDesc.of(CD_Object));
        if (!result.equals(CD_void)) {
            code.checkcast(result);
        }
        code.return_(TypeKind.from(result));
    }

    private MethodTypeDesc constructorType() {
        return site.captures().changeReturnType(CD_void);
    }

    private static void loadParameters(CodeBuilder code, MethodTypeDesc type) {
        for (int i = 0; i < type.parameterCount(); i++) {
            code.loadLocal(TypeKind.from(type.parameterType(i)), code.parameterSlot(i));
        }
    }

    private static String field(int capture) {
        return "capture" + capture;
    }
}
