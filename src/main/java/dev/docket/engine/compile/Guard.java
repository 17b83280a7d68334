package dev.docket.engine.compile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Holds compiled rules to the {@link AllowList}. It reads bytecode, where imports, method references and constraints
 * all look alike. A guard against mistakes, not a sandbox.
 */
final class Guard {

    private final GeneratedJava java;

    private final Map<String, Optional<String>> objections = new HashMap<>();
    private final List<Complaint> complaints = new ArrayList<>();

    private Guard(GeneratedJava java) {
        this.java = java;
    }

    static List<Complaint> inspect(GeneratedJava java, Map<String, byte[]> classes) {
        Guard guard = new Guard(java);
        classes.forEach(guard::inspect);
        return guard.complaints;
    }

    private void inspect(String className, byte[] bytes) {
        boolean declared = java.isDeclaredType(className);
        new ClassReader(bytes)
                .accept(
                        new ClassVisitor(Opcodes.ASM9) {
                            @Override
                            public @Nullable MethodVisitor visitMethod(
                                    int access,
                                    String name,
                                    String descriptor,
                                    @Nullable String signature,
                                    String @Nullable [] exceptions) {
                                // Drools writes a declared type's hashCode from its keys.
                                boolean generated =
                                        (declared && name.equals("hashCode")) || name.equals("$deserializeLambda$");
                                return generated ? null : new Instructions(className, name);
                            }
                        },
                        ClassReader.SKIP_FRAMES);
    }

    private final class Instructions extends MethodVisitor {
        private final String className;
        private final String method;
        private int line;

        Instructions(String className, String method) {
            super(Opcodes.ASM9);
            this.className = className;
            this.method = method;
        }

        @Override
        public void visitLineNumber(int number, Label start) {
            line = number;
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
            use(owner, name, descriptor);
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
            boolean compilersOwn = name.startsWith("$SWITCH_TABLE$") || name.equals("$assertionsDisabled");
            boolean authorsClass = className.matches(".*\\$\\d+\\w*");
            if (opcode == Opcodes.PUTSTATIC && !compilersOwn && (authorsClass || !method.equals("<clinit>"))) {
                refuse(
                        List.of(name),
                        "the static field " + name,
                        "it would outlast the question; insert a fact instead");
            }
            use(owner, name, "");
        }

        @Override
        public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
            for (Object argument : arguments) {
                if (argument instanceof Handle target) {
                    use(target.getOwner(), target.getName(), target.getDesc());
                }
            }
        }

        @Override
        public void visitInsn(int opcode) {
            if (opcode == Opcodes.MONITORENTER) {
                refuse(List.of("synchronized"), "synchronized", "rules may not use threads");
            }
        }

        private void use(String internalOwner, String name, String descriptor) {
            String owner = internalOwner.replace('/', '.');
            if (owner.startsWith("[") || java.defines(owner)) {
                return;
            }
            Optional<String> objection = objections.computeIfAbsent(
                    owner + "." + name + descriptor, member -> AllowList.objection(owner, name, descriptor));
            objection.ifPresent(why -> {
                String type = owner.replaceFirst(".*[.$]", "");
                boolean constructs = name.equals("<init>");
                boolean typeIsHidden = owner.startsWith("org.") || type.equals("Object") || type.equals("Enum");
                String what = constructs ? "new " + type : typeIsHidden ? name + "()" : type + "." + name;
                refuse(constructs ? List.of(type) : List.of(name, type), what, why);
            });
        }

        private void refuse(List<String> words, String what, String why) {
            complaints.addAll(java.refuse(className, line, words, what + " is not allowed: " + why));
        }
    }
}
