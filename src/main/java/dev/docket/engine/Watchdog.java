package dev.docket.engine;

import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Stops a rule that runs away inside one condition or consequence, where a firing limit cannot. Compiled rules call
 * {@link #tick} in every method and on every turn of a loop.
 */
public final class Watchdog {
    private static final ThreadLocal<Allowance> CURRENT = new ThreadLocal<>();

    /** What one question may still use. */
    static final class Allowance {
        private static final int MOST_TICKS = 20_000_000;
        private static final int TICKS_BETWEEN_LOOKS_AT_THE_CLOCK = 64;
        private static final Duration LONGEST = Duration.ofSeconds(5);

        private final long deadline = System.nanoTime() + LONGEST.toNanos();
        private int ticks;

        private void use() {
            if (++ticks > MOST_TICKS) {
                throw new Runaway("took more than %,d steps for one question".formatted(MOST_TICKS));
            }
            if (ticks % TICKS_BETWEEN_LOOKS_AT_THE_CLOCK == 0 && System.nanoTime() - deadline > 0) {
                throw new Runaway("took more than " + LONGEST.toSeconds() + " s for one question");
            }
        }
    }

    /** An error, so that a rule's own {@code catch (Exception e)} lets it through. */
    static final class Runaway extends Error {
        Runaway(String what) {
            super(what);
        }
    }

    private Watchdog() {}

    public static void tick() {
        Allowance allowance = CURRENT.get();
        if (allowance != null) {
            allowance.use();
        }
    }

    static void watch(Runnable rules) {
        CURRENT.set(new Allowance());
        try {
            rules.run();
        } finally {
            CURRENT.remove();
        }
    }

    static byte[] instrument(byte[] compiled) {
        ClassReader reader = new ClassReader(compiled);
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(
                new ClassVisitor(Opcodes.ASM9, writer) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access,
                            String name,
                            String descriptor,
                            @Nullable String signature,
                            String @Nullable [] exceptions) {
                        return new Ticking(super.visitMethod(access, name, descriptor, signature, exceptions));
                    }
                },
                0);
        return writer.toByteArray();
    }

    private static final class Ticking extends MethodVisitor {
        private final Set<Label> behind = new HashSet<>();

        Ticking(MethodVisitor target) {
            super(Opcodes.ASM9, target);
        }

        @Override
        public void visitCode() {
            super.visitCode();
            callTick();
        }

        @Override
        public void visitLabel(Label label) {
            behind.add(label);
            super.visitLabel(label);
        }

        @Override
        public void visitJumpInsn(int opcode, Label target) {
            if (behind.contains(target)) {
                callTick();
            }
            super.visitJumpInsn(opcode, target);
        }

        private void callTick() {
            super.visitMethodInsn(Opcodes.INVOKESTATIC, Type.getInternalName(Watchdog.class), "tick", "()V", false);
        }
    }
}
