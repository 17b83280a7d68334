package dev.docket.live;

import dev.docket.model.BadInput;
import dev.docket.model.BadRules;
import dev.docket.model.Snapshot;
import dev.docket.schedule.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Judges a new revision's failures against the revision before it, until it has proved itself. */
final class Probation {
    static final int MOST_STRIKES = 5;
    static final Duration LEAST_TIME = Duration.ofMinutes(10);
    static final int LEAST_ROUNDS = 100;

    private final Supplier<Scheduler> compileEarlier;
    private final InstantSource clock;
    private final Instant earliestEnd;
    private final AtomicLong rounds = new AtomicLong();
    private @Nullable Scheduler earlier;
    private int strikes;

    /** The earlier revision is compiled only on the first failure, so a sound revision costs no second rule set. */
    Probation(Supplier<Scheduler> compileEarlier, InstantSource clock) {
        this.compileEarlier = compileEarlier;
        this.clock = clock;
        this.earliestEnd = clock.instant().plus(LEAST_TIME);
    }

    void roundDecided() {
        rounds.incrementAndGet();
    }

    boolean isOver() {
        return rounds.get() >= LEAST_ROUNDS && clock.instant().isAfter(earliestEnd);
    }

    /** Counts a failure unless the earlier revision fails too, and tells whether that was the last one allowed. */
    synchronized boolean strike(Snapshot failed) {
        try {
            earlier().decide(failed);
        } catch (BadInput | BadRules alsoFails) {
            return false;
        }
        return ++strikes >= MOST_STRIKES;
    }

    synchronized Scheduler earlier() {
        if (earlier == null) {
            earlier = compileEarlier.get();
        }
        return earlier;
    }
}
