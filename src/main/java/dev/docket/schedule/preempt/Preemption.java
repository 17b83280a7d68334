package dev.docket.schedule.preempt;

import dev.docket.inquiry.EvaluationContext;
import dev.docket.kernel.Victim;
import dev.docket.schedule.placement.plan.Plan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The victims for a job in snapshot order, and the plans for which they may be taken.
 *
 * @param claimant the job as the rules have seen it when they allowed them; null without victims
 */
public record Preemption(
        List<Victim> victims, List<Plan> plans, @Nullable EvaluationContext claimant) {
    public static final Preemption NONE = new Preemption(List.of(), List.of(), null);
}
