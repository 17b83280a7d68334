package dev.docket.schedule.placement;

import dev.docket.kernel.Transaction;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.state.JobState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Arranges the replicas of one plan: the largest first, and failing that by a search. It remembers which searches gave up. */
public final class Arranger {
    private final Placer placer;

    /** The plans for which a search has given up, each with the cluster's version at that time. */
    private final Map<List<Plan.Role>, Integer> cutShort = new HashMap<>();

    Arranger(Placer placer) {
        this.placer = placer;
    }

    /** Whether a search for another arrangement has given up since the cluster last changed. */
    public boolean gaveUpOn(Plan plan) {
        return plan.variants().stream()
                .anyMatch(variant -> cutShort.getOrDefault(variant.roles, -1) == placer.cluster.version());
    }

    void giveUpOn(Plan plan) {
        cutShort.put(plan.roles, placer.cluster.version());
    }

    /** For a plan that needs no one domain for all its replicas, or has it already. */
    @Nullable Assignment arrange(JobState job, Plan plan, Effort effort, int mostSurplus) {
        try (Transaction trial = placer.ledger.begin()) {
            trial.evict(effort.without());
            if (plan.isGang() && !placer.room.holdsEachRole(job, plan)) {
                return null;
            }
            if (mostSurplus > 0 && !plan.growsFreely()) {
                return arrange(
                        job,
                        plan.needing(surplusThatFits(job, plan, mostSurplus)),
                        new Effort(List.of(), true, effort.ranked()),
                        0);
            }
            if (!plan.network.ties().isEmpty()) {
                return new SegmentSearch(placer, job, plan).find(effort.afterEvicting());
            }
            List<Choice> choices = largestFirst(job, plan);
            if (choices == null && plan.isGang() && plan.needsOthers()) {
                choices = new AffineGang(placer, job, plan).book();
            }
            if (choices == null && effort.anyArrangement() && plan.hasUnlikeReplicas()) {
                GangSearch search = new GangSearch(placer, placer.rules, job, plan);
                choices = search.bookArrangement();
                if (search.gaveUp()) {
                    giveUpOn(plan);
                }
            }
            if (choices == null) {
                return null;
            }
            choices.addAll(placer.placeInTurn(trial, job, plan.surplus.subList(0, mostSurplus)));
            return new Assignment(plan.taking(choices.size() - plan.replicas.size()), choices, List.of());
        }
    }

    /** The most whole steps of surplus, up to so many replicas, with which the plan fits. */
    private int surplusThatFits(JobState job, Plan plan, int most) {
        int low = 0;
        for (int high = most, count = most; low < high; count = (low + high + 1) >>> 1) {
            if (placer.fits(job, plan.needing(count))) {
                low = count;
            } else {
                high = plan.usable(count) - 1;
            }
        }
        return low;
    }

    /** Inside the caller's transaction it books all the plan's replicas, or none and answers null. */
    private @Nullable List<Choice> largestFirst(JobState job, Plan plan) {
        try (Transaction attempt = placer.ledger.begin()) {
            List<Choice> choices = placer.placeInTurn(attempt, job, plan.replicas);
            if (choices.size() < plan.replicas.size()) {
                return null;
            }
            attempt.commit();
            return choices;
        }
    }
}
