package dev.docket.schedule.preempt;

import dev.docket.kernel.Transaction;
import dev.docket.kernel.Victim;
import dev.docket.schedule.placement.Placer;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.placement.plan.ReplicaShape;
import dev.docket.schedule.quota.Headroom;
import dev.docket.state.JobState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The victims on several nodes, for one gang or for one job at its quota's limit. It takes the cheapest node for each replica
 * in turn, and then looks for a better set among all candidates if they are few or if a less important set may exist.
 *
 * @param around those whose leaving matters to the job's constraints on other nodes too
 */
record GangVictims(
        Placer placer,
        CandidateFinder finder,
        VictimCandidates.View view,
        List<Plan> plans,
        Headroom headroom,
        List<Victim> around) {
    private static final int FEW_CANDIDATES = 100;
    private static final int MOST_TRIED_IN_EVERY_SET = 10;

    /**
     * What has come of taking the cheapest node for each replica.
     *
     * @param victims null if the nodes ran out
     * @param leastImportance what the first role has needed, which no set can undercut; infinite if it found too few nodes
     */
    private record Greedy(@Nullable List<Victim> victims, double leastImportance) {}

    /** Null if no set is found. Unless {@code nodesAreIndependent}, the greedy result proves nothing about other sets. */
    @Nullable VictimSet cheapest(List<Victim> underLimit, boolean nodesAreIndependent) {
        List<Victim> besides = SubsetSearch.join(underLimit, around);
        List<Victim> handful =
                plans.get(0).isConstrained() ? view.inLanes(plans, besides, MOST_TRIED_IN_EVERY_SET + 1) : List.of();
        if (!handful.isEmpty() && handful.size() <= MOST_TRIED_IN_EVERY_SET) {
            // Under constraints one victim more can take a place away, so only trying every set is exact.
            return VictimSet.everySetOf(handful)
                    .filter(set -> view.permits(set.victims()) && fitsWithout(set.victims()))
                    .findFirst()
                    .orElse(null);
        }
        SubsetSearch search = new SubsetSearch(
                this::makesRoom, view::permits, victims -> new SpareRoom(placer, job(), plans, victims));
        VictimSet best = null;
        double leastImportance = nodesAreIndependent ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
        for (Plan plan : plans) {
            Plan confined = new CheapestDomains(placer, finder, view).confine(plan);
            Greedy greedy = plan.network.ties().isEmpty()
                    ? nodeByNode(plan)
                    // Other domains might have done with less important victims.
                    : new Greedy(confined == null ? null : nodeByNode(confined).victims(), Double.NEGATIVE_INFINITY);
            leastImportance = Math.min(leastImportance, greedy.leastImportance());
            List<Victim> taken =
                    greedy.victims() == null ? List.of() : withinLimits(plan, greedy.victims(), underLimit);
            if (!taken.isEmpty() && makesRoom(taken)) {
                best = VictimSet.cheaper(best, search.withoutNeedless(taken));
            }
        }
        if (leastImportance == Double.POSITIVE_INFINITY) {
            return null;
        }
        List<Victim> few = view.inLanes(plans, besides, FEW_CANDIDATES + 1);
        if (few.size() <= FEW_CANDIDATES) {
            return VictimSet.cheaper(best, search.cheapest(few, Double.POSITIVE_INFINITY));
        }
        double importance = best == null ? Double.POSITIVE_INFINITY : best.importance();
        return importance <= leastImportance
                ? best
                : VictimSet.cheaper(best, search.cheapest(view.inLanes(plans, besides, Integer.MAX_VALUE), importance));
    }

    /** Whether some of them do. A victim that the job needs near it is then among those that are given back. */
    private boolean makesRoom(List<Victim> leaving) {
        return fitsWithout(leaving)
                || (!around.isEmpty()
                        && plans.get(0).needsOthers()
                        && fitsWithout(leaving.stream()
                                .filter(victim -> !isAround(victim))
                                .toList()));
    }

    private boolean isAround(Victim victim) {
        return Collections.binarySearch(around, victim, Comparator.comparingInt(Victim::job)) >= 0;
    }

    private boolean fitsWithout(List<Victim> leaving) {
        return placer.fits(job(), headroom.admitted(plans, leaving), leaving);
    }

    private Greedy nodeByNode(Plan plan) {
        List<Victim> taken = new ArrayList<>();
        List<Victim> tied = new ArrayList<>();
        boolean[] refused = {false};
        Predicate<List<Victim>> permitted = more -> {
            boolean yes = view.permits(SubsetSearch.join(tied, more));
            refused[0] |= !yes;
            return yes;
        };
        double importance = Double.NEGATIVE_INFINITY;
        try (Transaction trial = placer.ledger.begin()) {
            for (int replica = 0; replica < plan.replicas.size(); replica++) {
                ReplicaShape shape = plan.replicas.get(replica);
                PreemptionCandidate candidate = finder.best(view, shape, permitted, null);
                if (shape == plan.first) {
                    importance = Math.max(
                            importance,
                            candidate == null
                                    ? Double.POSITIVE_INFINITY
                                    : candidate.victims().importance());
                }
                if (candidate == null) {
                    return new Greedy(null, refused[0] ? Double.NEGATIVE_INFINITY : importance);
                }
                List<Victim> victims = candidate.victims().victims();
                trial.evict(victims);
                trial.allocate(candidate.choice().booking(job(), replica, shape));
                taken.addAll(victims);
                victims.stream().filter(view::isTied).forEach(tied::add);
            }
        }
        // Once a set has been refused, other victims on earlier nodes might have let it go.
        return new Greedy(taken, refused[0] ? Double.NEGATIVE_INFINITY : importance);
    }

    private List<Victim> withinLimits(Plan plan, List<Victim> taken, List<Victim> underLimit) {
        Iterator<Victim> leastFirst =
                underLimit.stream().sorted(Victim.LEAST_FIRST).iterator();
        while (leastFirst.hasNext() && !headroom.admits(plan, taken)) {
            Victim next = leastFirst.next();
            if (taken.stream().noneMatch(victim -> Victim.IN_SNAPSHOT_ORDER.compare(victim, next) == 0)
                    && view.permits(SubsetSearch.join(taken, List.of(next)))) {
                taken.add(next);
            }
        }
        return taken;
    }

    private JobState job() {
        return view.preemptor.job();
    }
}
