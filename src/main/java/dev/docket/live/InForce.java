package dev.docket.live;

import dev.docket.schedule.Scheduler;
import org.jspecify.annotations.Nullable;

/**
 * The live revision and all that is said about it, swapped as one.
 *
 * @param probation null if there is no revision to return to by itself
 * @param failure null unless the folders, as they stand, have been refused
 */
record InForce(
        Scheduler scheduler,
        History history,
        @Nullable Probation probation,
        @Nullable Refusal failure,
        RuleUse use) {
    InForce(Scheduler scheduler, History history, @Nullable Probation probation, @Nullable Refusal failure) {
        this(scheduler, history, probation, failure, new RuleUse(scheduler.rulebook()));
    }

    InForce withFailure(@Nullable Refusal refusal) {
        return new InForce(scheduler, history, probation, refusal, use);
    }
}
