package dev.docket.bench;

/** A reason to stop the benchmark, worded for the person who runs it. */
final class Abort extends RuntimeException {
    Abort(String message) {
        super(message);
    }

    static void unless(boolean holds, String message) {
        if (!holds) {
            throw new Abort(message);
        }
    }
}
