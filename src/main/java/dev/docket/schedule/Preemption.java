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
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Chooses victims for a job that does not fit, out of those that the rules allow it. */
final class Preemption {
    /** With more candidates than this, a gang keeps the victims that it finds replica by replica. */
    private static final int MOST_SEARCHED_FOR_A_GANG = 24;

    private static final int MOST_FOR_SUBSETS = 100;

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
        this.openings = new Shortlists<>(part -> new Openings(books, placer.options, candidates, part), memos);
        this.forGangs = new SharedWork<>(HashMap::new, memos);
    }

    /** No job that started in this round is a victim, so a round ends whatever the rules allow. */
    static Preemption byTheRules(Placer placer, Rules rules) {
        return new Preemption(placer, rules, pair -> {
            if (pair.other().startedThisRound() || !rules.eviction.ask(pair).yes()) {
                return null;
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
            best = Shortlist.better(best, bestOpening(job, plan.replicas.get(0), best), Opening.ORDER);
        }
        return Optional.ofNullable(best).map(Opening::victims);
    }

    private @Nullable Opening bestOpening(JobState job, Part part, @Nullable Opening rival) {
        Situation asker = books.about(job);
        return openings.of(asker, part).best(asker, rival);
    }

    private Optional<VictimSet> forGang(JobState job, List<Plan> plans) {
        List<Victim> candidates =
                this.candidates.among(books.jobsInLanes(plans).stream().toArray(), books.about(job));
        if (candidates.isEmpty()) {
            return Optional.empty();
        }
        VictimSearch search = new VictimSearch(leaving -> placer.fitsAny(job, plans, leaving));
        boolean misleadable = plans.get(0).hasUnlikeReplicas() && candidates.size() <= MOST_FOR_SUBSETS;
        VictimSet best = misleadable ? search.cheapestOfSmallSubsets(candidates) : null;
        for (Plan plan : plans) {
            List<Victim> victims = replicaByReplica(job, plan);
            if (!victims.isEmpty() && placer.fitsAny(job, plans, victims)) {
                best = Shortlist.better(best, search.withoutNeedless(victims), Comparator.naturalOrder());
            }
        }
        // Like replicas cannot do better on importance, but they may on cost; unlike ones may on both.
        boolean fewCandidates = candidates.size() <= MOST_SEARCHED_FOR_A_GANG;
        VictimSet searched = search.cheapest(
                candidates, best == null || fewCandidates ? Double.POSITIVE_INFINITY : best.importance());
        return Optional.ofNullable(Shortlist.better(best, searched, Comparator.naturalOrder()));
    }

    /** Takes the cheapest opening for each replica in turn. Empty if they run out. */
    private List<Victim> replicaByReplica(JobState job, Plan plan) {
        List<Victim> victims = new ArrayList<>();
        boolean whole = books.ledger.wouldStart(job.index(), plan.asks, List.of(), replica -> {
            Part part = plan.replicas.get(replica);
            Opening opening = bestOpening(job, part, null);
            if (opening == null) {
                return null;
            }
            victims.addAll(opening.victims().victims());
            opening.victims().victims().forEach(victim -> books.ledger.setAside(victim.job()));
            return opening.choice().spot();
        });
        return whole ? victims : List.of();
    }
}
