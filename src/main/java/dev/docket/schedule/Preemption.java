package dev.docket.schedule;

import dev.docket.facts.VictimCost;
import dev.docket.inquiry.JobState;
import dev.docket.inquiry.Memo;
import dev.docket.inquiry.SharedWork;
import dev.docket.inquiry.Situation;
import dev.docket.kernel.Rank;
import dev.docket.kernel.Victim;
import dev.docket.kernel.VictimSearch;
import dev.docket.kernel.VictimSet;
import dev.docket.schedule.Openings.Opening;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Chooses victims for a job that does not fit, out of those that the rules allow it. */
final class Preemption {
    private static final int MOST_RATED_NODES = 1_500_000;

    /** With more candidates than this, a gang's victims are searched as a whole only where a guarantee needs it. */
    private static final int FEW_CANDIDATES = 100;

    /**
     * What came of taking the cheapest opening for each replica in turn.
     *
     * @param victims empty if the openings ran out
     * @param leastImportance what the first role needed, which no other set can undercut; infinite if it found too few
     */
    private record Greedy(List<Victim> victims, double leastImportance) {}

    private record Attempt(List<Plan> plans, int version) {}

    private final Placer placer;
    private final Books books;
    private final Candidates candidates;
    private final Shortlists<Openings> openings;
    private final SharedWork<Map<Attempt, Optional<VictimSet>>> forGangs;

    private Preemption(Placer placer, Rules rules, Function<Situation, @Nullable Victim> appraisal) {
        this.placer = placer;
        this.books = placer.books;
        this.candidates = new Candidates(books, appraisal, rules.eviction, rules.victimCost);
        Memo<?>[] memos = {rules.eviction, rules.victimCost, rules.candidate, rules.option};
        this.openings = new Shortlists<>(
                MOST_RATED_NODES, part -> new Openings(books, placer.options, candidates, part), memos);
        this.forGangs = new SharedWork<>(HashMap::new, memos);
    }

    /** No job that started in this round is a victim, so a round ends whatever the rules allow. */
    static Preemption byTheRules(Placer placer, Rules rules) {
        return new Preemption(placer, rules, pair -> {
            if (pair.other().startedThisRound() || !rules.eviction.ask(pair).yes()) {
                return null;
            }
            if (pair.other().stoppingFor() != null) {
                // Only a job that waits for its victims can have what is left of this one's room.
                return rules.policy.gracePeriod().isZero() ? null : Handovers.asVictim(pair.other());
            }
            VictimCost.Verdict worth = rules.victimCost.ask(pair);
            return new Victim(
                    pair.other().index(), worth.importance(), worth.cost().in(pair));
        });
    }

    /** Finds the fewest jobs that are in the way, whether or not they may be evicted. */
    static Preemption ofAnyJob(Placer placer, Rules rules) {
        Rank oneJob = new Rank(new int[] {0}, new double[] {1});
        return new Preemption(placer, rules, pair -> new Victim(pair.other().index(), 0, oneJob));
    }

    /** In snapshot order; empty if no legal set lets the job start. */
    List<Victim> victimsFor(JobState job, List<Plan> plans) {
        Optional<VictimSet> found = job.spec().replicas() == 1
                ? forOneReplica(job, plans)
                : forGangs.of(books.about(job))
                        .computeIfAbsent(new Attempt(plans, books.cluster.version()), unused -> forGang(job, plans));
        return found.map(set -> set.victims().stream()
                        .sorted(Comparator.comparingInt(Victim::job))
                        .toList())
                .orElse(List.of());
    }

    private Optional<VictimSet> forOneReplica(JobState job, List<Plan> plans) {
        Opening best = null;
        for (Plan plan : plans) {
            best = Best.of(best, bestOpening(job, plan.first, best), Opening.ORDER);
        }
        return Optional.ofNullable(best).map(Opening::victims);
    }

    private @Nullable Opening bestOpening(JobState job, Part part, @Nullable Opening rival) {
        Situation asker = books.about(job);
        return openings.of(asker, part).best(asker, rival);
    }

    private Optional<VictimSet> forGang(JobState job, List<Plan> plans) {
        if (candidates.inLanes(plans, books.about(job), 1).isEmpty()) {
            return Optional.empty();
        }
        VictimSearch search = new VictimSearch(leaving -> placer.fitsAny(job, plans, leaving));
        VictimSet best = null;
        double leastImportance = Double.POSITIVE_INFINITY;
        for (Plan plan : plans) {
            Greedy greedy = replicaByReplica(job, plan);
            leastImportance = Math.min(leastImportance, greedy.leastImportance());
            if (!greedy.victims().isEmpty() && placer.fitsAny(job, plans, greedy.victims())) {
                best = cheaper(best, search.withoutNeedless(greedy.victims()));
            }
        }
        List<Victim> few = candidates.inLanes(plans, books.about(job), FEW_CANDIDATES + 1);
        double importance = best == null ? Double.POSITIVE_INFINITY : best.importance();
        if (few.size() <= FEW_CANDIDATES) {
            best = cheaper(best, search.cheapest(few, Double.POSITIVE_INFINITY));
            best = cheaper(best, plans.get(0).hasUnlikeReplicas() ? search.cheapestOfSmallSubsets(few) : null);
        } else if (importance > leastImportance) {
            best = cheaper(
                    best, search.cheapest(candidates.inLanes(plans, books.about(job), Integer.MAX_VALUE), importance));
        }
        return Optional.ofNullable(best);
    }

    private Greedy replicaByReplica(JobState job, Plan plan) {
        List<VictimSet> taken = new ArrayList<>();
        boolean whole = books.ledger.wouldStart(job.index(), plan.asks, List.of(), replica -> {
            Opening opening = bestOpening(job, plan.replicas.get(replica), null);
            if (opening == null) {
                return null;
            }
            taken.add(opening.victims());
            opening.victims().victims().forEach(victim -> books.ledger.setAside(victim.job()));
            return opening.choice().spot();
        });
        int firstRole = plan.replicas.lastIndexOf(plan.first) + 1;
        return new Greedy(
                whole ? taken.stream().flatMap(set -> set.victims().stream()).toList() : List.of(),
                taken.size() < firstRole
                        ? Double.POSITIVE_INFINITY
                        : Collections.max(taken.subList(0, firstRole)).importance());
    }

    private static @Nullable VictimSet cheaper(@Nullable VictimSet one, @Nullable VictimSet other) {
        return Best.of(one, other, Comparator.naturalOrder());
    }
}
