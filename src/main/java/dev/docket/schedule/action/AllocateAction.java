package dev.docket.schedule.action;

import dev.docket.schedule.placement.Assignment;
import dev.docket.schedule.placement.Placer;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.quota.Headroom;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starts a job in room that is free. */
record AllocateAction(Placer placer) {
    /** Null unless the job fits by one of these plans, and within its quotas' limits. */
    @Nullable Proposal propose(JobTurn turn, List<Plan> plans) {
        Headroom headroom = turn.headroom();
        Assignment place = placer.findInFreeRoom(
                turn.job(), headroom.admitted(plans, List.of()), plan -> headroom.surplus(plan, List.of()));
        return place == null ? null : new Proposal(place, headroom.verdict().rules());
    }
}
