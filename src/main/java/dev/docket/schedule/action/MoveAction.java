package dev.docket.schedule.action;

import dev.docket.schedule.diagnose.Diagnosis;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.preempt.MoveSearch;
import dev.docket.schedule.preempt.Preemption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers scattered devices for a job by moving others, each of which starts again elsewhere. */
record MoveAction(SchedulingContext context, Diagnosis diagnosis) {
    /** Null unless the job waits only because the free devices are scattered, and moves would let it start. */
    @Nullable Proposal propose(JobTurn turn, List<Plan> open) {
        List<String> allowing = context.rules().turn.ask(turn.asker()).defragmenting();
        List<Plan> plans = allowing.isEmpty() ? List.of() : turn.headroom().admitted(open, List.of());
        MoveSearch.Result found = plans.isEmpty() || !diagnosis.isFragmented(turn.job(), plans)
                ? null
                : context.moves().find(turn.job(), plans);
        if (found == null
                || !context.fitsAfterGrace(turn.job(), plans, found.moved().victims())) {
            return null;
        }
        Preemption moved = new Preemption(found.moved().victims(), plans, turn.asker());
        boolean reserves =
                !context.rules().policy.gracePeriod().isZero() && !found.moves().isEmpty();
        return new Proposal(found.place(), moved, found.moves(), allowing, reserves);
    }
}
