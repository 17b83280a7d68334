package dev.docket.document;

import dev.docket.model.BadInput;
import dev.docket.model.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A fault after which reading cannot go on: broken syntax, or a limit passed. */
final class Unreadable extends RuntimeException {
    private final int line;
    private final boolean tooLarge;

    private Unreadable(int line, String message, boolean tooLarge) {
        super(message, null, false, false);
        this.line = line;
        this.tooLarge = tooLarge;
    }

    static Unreadable at(int line, String message) {
        return new Unreadable(line, message, false);
    }

    static Unreadable tooLarge(int line, int limit, String things) {
        return new Unreadable(line, Limits.moreThan(limit, things), true);
    }

    boolean isTooLarge() {
        return tooLarge;
    }

    Problem problem(@Nullable String file, String path) {
        return new Problem(file, line, path, String.valueOf(getMessage()));
    }

    BadInput refusal(@Nullable String file, String path) {
        BadInput refusal = new BadInput(List.of(problem(file, path)));
        refusal.initCause(this);
        return refusal;
    }
}
