package dev.docket.schedule;

import dev.docket.inquiry.Account;
import dev.docket.inquiry.JobState;
import dev.docket.inquiry.Memo;
import dev.docket.inquiry.SharedWork;
import dev.docket.inquiry.Situation;
import dev.docket.inquiry.Verdict;
import dev.docket.kernel.Rank;
import dev.docket.kernel.Victim;
import dev.docket.kernel.VictimSearch;
import dev.docket.kernel.VictimSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Chooses victims for a job that does not fit, out of those that the rules allow it. */
final class Preemption {
    private static final int MOST_RATED_NODES = 1_500_000;

    /** With more candidates than this, a gang's victims are searched as a whole only where a guarantee needs it. */
    static final int FEW_CANDIDATES = 100;

    /**
     * What came of taking the cheapest opening for each replica in turn.
     *
     * @param victims empty if the openings ran out
     * @param leastImportance what the first role needed, which no other set can undercut; infinite if it found too few
     */
    private record Greedy(List<Victim> victims, double leastImportance) {}

    private record Attempt(List<Plan> plans, @Nullable Account account, Verdict.Allowance limits) {}

    /** The victims in snapshot order, and the plans for which they may be taken. */
    record Clearance(List<Victim> victims, List<Plan> plans) {
        static final Clearance NONE = new Clearance(List.of(), List.of());

        static Clearance of(Optional<VictimSet> found, List<Plan> plans) {
            return found.map(set -> new Clearance(
                            set.victims().stream()
                                    .sorted(Victim.IN_SNAPSHOT_ORDER)
                                    .toList(),
                            plans))
                    .orElse(NONE);
        }
    }

    private final Placer placer;
    private final Books books;
    private final VictimCandidates candidates;
    private final Function<Situation, Predicate<List<Victim>>> permits;
    private final Shortlists<OpeningShortlist> openings;
    private final SharedWork<Map<Attempt, Optional<VictimSet>>> attempts;
    private int attemptsVersion;

    private Preemption(
            Placer placer,
            Rules rules,
            VictimCandidates.Appraisal appraisal,
            Function<Situation, Predicate<List<Victim>>> permits) {
        this.placer = placer;
        this.books = placer.books;
        this.permits = permits;
        this.candidates = new VictimCandidates(books, appraisal, rules.eviction, rules.victimCost);
        Memo<?>[] memos = {rules.eviction, rules.victimCost, rules.candidate, rules.option};
        this.openings = new Shortlists<>(
                MOST_RATED_NODES, part -> new OpeningShortlist(books, placer.ranker, candidates, part), memos);
        this.attempts = new SharedWork<>(HashMap::new, memos);
    }

    static Preemption byTheRules(Placer placer, Rules rules) {
        return new Preemption(
                placer, rules, new VictimAppraiser(rules), asker -> new VictimPermits(asker, rules)::permit);
    }

    /** Finds the fewest jobs that are in the way, whether or not they may be evicted. */
    static Preemption ofAnyJob(Placer placer, Rules rules) {
        Rank oneJob = new Rank(new int[] {0}, new double[] {1});
        return new Preemption(
                placer,
                rules,
                (pair, here, victims) -> victims.add(new Victim(pair.other().index(), 0, oneJob)),
                asker -> any -> true);
    }

    /** Without victims if no legal set lets the job start. */
    Clearance victimsFor(JobState job, List<Plan> plans, Headroom headroom) {
        if (books.cluster.accounts().any() || books.cluster.anyElastic() || plans.get(0).domains != null) {
            return jointly(job, plans, headroom);
        }
        return Clearance.of(
                plans.get(0).isGang()
                        ? once(books.about(job), plans, headroom, () -> forGang(job, plans))
                        : forOneReplica(job, plans),
                plans);
    }

    /** Lane by lane, as a guarantee may cover the job in one and not in another. */
    private Clearance jointly(JobState job, List<Plan> plans, Headroom headroom) {
        VictimSet best = null;
        Plan chosen = plans.get(0);
        for (Plan plan : plans) {
            Situation asker = books.about(job, plan);
            VictimSet found = once(
                            asker,
                            List.of(plan),
                            headroom,
                            () -> Optional.ofNullable(
                                    new JointVictimSearch(placer, candidates, asker, headroom, permits.apply(asker))
                                            .cheapest(plan)))
                    .orElse(null);
            if (found != null && (best == null || found.compareTo(best) < 0)) {
                best = found;
                chosen = plan;
            }
        }
        return Clearance.of(Optional.ofNullable(best), List.of(chosen));
    }

    private Optional<VictimSet> once(
            Situation asker, List<Plan> plans, Headroom headroom, Supplier<Optional<VictimSet>> search) {
        if (attemptsVersion != books.cluster.version()) {
            attemptsVersion = books.cluster.version();
            attempts.forget();
        }
        return attempts.of(asker)
                .computeIfAbsent(new Attempt(plans, asker.job().account(), headroom.verdict()), unused -> search.get());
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
                best = VictimSet.cheaper(best, search.withoutNeedless(greedy.victims()));
            }
        }
        List<Victim> few = candidates.inLanes(plans, books.about(job), FEW_CANDIDATES + 1);
        double importance = best == null ? Double.POSITIVE_INFINITY : best.importance();
        if (few.size() <= FEW_CANDIDATES) {
            best = VictimSet.cheaper(best, search.cheapest(few, Double.POSITIVE_INFINITY));
            best = VictimSet.cheaper(
                    best, plans.get(0).hasUnlikeReplicas() ? search.cheapestOfSmallSubsets(few) : null);
        } else if (importance > leastImportance) {
            best = VictimSet.cheaper(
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
            opening.victims().victims().forEach(books.ledger::setAside);
            return opening.choice().spot();
        });
        int firstRole = plan.replicas.lastIndexOf(plan.first) + 1;
        return new Greedy(
                whole ? taken.stream().flatMap(set -> set.victims().stream()).toList() : List.of(),
                taken.size() < firstRole
                        ? Double.POSITIVE_INFINITY
                        : Collections.max(taken.subList(0, firstRole)).importance());
    }
}
