package dev.docket.schedule.placement;

import dev.docket.kernel.Victim;
import dev.docket.schedule.placement.plan.Network;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.state.JobState;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Places a job that has preferences, by trying it with each of them made a demand. They choose only among places for as many replicas
 * as the job would get without them.
 */
record PreferredDomains(Placer placer, JobState job, List<Victim> without) {
    /** Null only if the job has no place at all. */
    @Nullable Assignment find(List<Plan> plans, ToIntFunction<Plan> mostSurplus) {
        boolean elastic = !plans.get(0).surplus.isEmpty();
        Assignment best = elastic ? placer.findAnywhere(job, plans, without, mostSurplus) : null;
        if (elastic && best == null) {
            return null;
        }
        List<Plan> open =
                best == null ? plans : ofSize(plans, mostSurplus, best.choices().size());
        for (Network.Wish wish : plans.get(0).network.wishes()) {
            Assignment found = null;
            for (int i = 0; found == null && i < wish.labels().size(); i++) {
                List<Plan> tighter = granting(open, wish, wish.labels().get(i));
                found = tightest(tighter);
                if (found != null) {
                    open = tighter;
                } else if (best == null && i == 0 && !placer.fits(job, open, without)) {
                    return null;
                }
            }
            Plan confined = found == null ? new FewestDomains(placer, job, wish).confine(open, without) : null;
            if (confined != null) {
                open = List.of(confined);
                found = placer.findAnywhere(job, open, without, plan -> 0);
            }
            best = found != null ? found : best;
        }
        return best != null ? best : placer.findAnywhere(job, plans, without, mostSurplus);
    }

    private static List<Plan> ofSize(List<Plan> plans, ToIntFunction<Plan> mostSurplus, int replicas) {
        return plans.stream()
                .map(plan -> plan.needing(Math.min(mostSurplus.applyAsInt(plan), replicas - plan.replicas.size())))
                .filter(plan -> plan.replicas.size() == replicas)
                .toList();
    }

    private static List<Plan> granting(List<Plan> plans, Network.Wish wish, String label) {
        List<Plan> tighter = new ArrayList<>(plans.size());
        Network network = plans.isEmpty() ? Network.NONE : plans.get(0).network.granting(wish, label);
        plans.forEach(plan -> tighter.add(plan.under(network)));
        return tighter;
    }

    /** The domains of all lanes are ranked against each other. */
    private @Nullable Assignment tightest(List<Plan> plans) {
        return placer.leastEffort(
                job,
                plans,
                without,
                (some, effort) -> some.get(0).network.aroundAll().isEmpty()
                        ? placer.bestLane(job, some, effort, plan -> 0)
                        : new DomainChoice(placer, job, effort, 1).best(some, 0, DomainChoice.FEW_TIES));
    }
}
