package dev.docket.schedule.action;

import dev.docket.kernel.Victim;
import dev.docket.schedule.placement.Assignment;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.preempt.Preemption;
import dev.docket.schedule.preempt.PreferredVictims;
import dev.docket.schedule.quota.Headroom;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes room for a job by evicting or shrinking others. Under a grace period it reserves that room until they have stopped. */
record PreemptAction(SchedulingContext context) {
    /** Null if no legal set of victims lets the job start in the lanes that are open to it. */
    @Nullable Proposal propose(JobTurn turn) {
        List<Plan> open = turn.passage().open();
        Preemption cheapest = context.victims().find(turn.job(), open, turn.headroom());
        return propose(
                turn,
                new PreferredVictims(context.placer(), context.victims(), turn.job(), turn.headroom())
                        .improve(cheapest, open));
    }

    /** The most replicas that borrowed room has for the job, if those are more than it {@code has} in free room. Else null. */
    @Nullable Proposal reclaimSurplus(JobTurn turn, List<Plan> plans, int has) {
        Preemption best = Preemption.NONE;
        int most = has;
        for (Plan plan : turn.headroom().admitted(plans, List.of())) {
            int low = Math.max(1, most + 1 - plan.replicas.size());
            int high = turn.headroom().surplus(plan, List.of());
            for (int surplus = high; low <= high; surplus = (low + high) >>> 1) {
                if (plan.usable(surplus) < low) {
                    low = surplus + 1;
                    continue;
                }
                Preemption found = context.victims().findBorrowed(turn.job(), plan.needing(surplus), turn.headroom());
                if (found.victims().isEmpty()) {
                    high = surplus - 1;
                } else {
                    best = found;
                    most = plan.replicas.size() + plan.usable(surplus);
                    low = surplus + 1;
                }
            }
        }
        return propose(turn, best);
    }

    private @Nullable Proposal propose(JobTurn turn, Preemption preemption) {
        Headroom headroom = turn.headroom();
        List<Victim> victims = preemption.victims();
        boolean reserves = !context.rules().policy.gracePeriod().isZero();
        Assignment place = context.placer()
                .find(turn.job(), preemption.plans(), victims, plan -> reserves ? 0 : headroom.surplus(plan, victims));
        return place == null || !context.fitsAfterGrace(turn.job(), preemption.plans(), victims)
                ? null
                : new Proposal(place, preemption, List.of(), headroom.verdict().rules(), reserves);
    }
}
