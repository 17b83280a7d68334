package dev.docket.live;

import dev.docket.model.Answer;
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
        Citations citations) {
    InForce(Scheduler scheduler, History history, @Nullable Probation probation, @Nullable Refusal failure) {
        this(scheduler, history, probation, failure, new Citations());
    }

    InForce withFailure(@Nullable Refusal refusal) {
        return new InForce(scheduler, history, probation, refusal, citations);
    }

    Answer counted(Answer answer) {
        citations.count(answer);
        return answer;
    }
}
