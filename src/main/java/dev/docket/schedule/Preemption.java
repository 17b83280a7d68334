package dev.docket.schedule;

import dev.docket.facts.VictimCost;
import dev.docket.inquiry.JobState;
import dev.docket.inquiry.Memo;
import dev.docket.inquiry.SharedWork;
import dev.docket.inquiry.Situation;
import dev.docket.kernel.Ask;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.Rank;
import dev.docket.kernel.Shortfall;
import dev.docket.kernel.Victim;
import dev.docket.kernel.VictimSearch;
import dev.docket.kernel.VictimSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Chooses victims for a job that does not fit, out of those that the rules allow it. */
final class Preemption {
    /** With more candidates than this, a gang keeps the victims that it finds replica by replica. */
    private static final int MOST_SEARCHED_FOR_A_GANG = 24;

    private static final int MOST_FOR_SUBSETS = 100;
    private static final int MOST_FAILURES = 10_000;

    /** Victims on one node, and the place that they would leave for one replica. */
    private record Opening(VictimSet victims, Choice choice) {
        static final Comparator<Opening> ORDER =
                Comparator.comparing(Opening::victims).thenComparing(Opening::choice, Choice.ORDER);
    }

    private record Attempt(List<Plan> plans, int version) {}

    private final Placer placer;
    private final Books books;
    private final Function<Situation, @Nullable Victim> appraisal;
    private final SharedWork<Part, Shortlist<Opening>> openings;
    private final SharedWork<Attempt, Optional<VictimSet>> forGangs;

    private Preemption(Placer placer, Rules rules, Function<Situation, @Nullable Victim> appraisal) {
        this.placer = placer;
        this.books = placer.books;
        this.appraisal = appraisal;
        Memo<?>[] memos = {rules.eviction, rules.victimCost, rules.candidate, rules.option};
        this.openings = new SharedWork<>(books.mostShortlists(), memos);
        this.forGangs = new SharedWork<>(MOST_FAILURES, memos);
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
                : forGangs.get(
                        new Attempt(plans, books.cluster.version()), books.about(job), () -> forGang(job, plans));
        return found.map(set -> set.victims().stream()
                        .sorted(Comparator.comparingInt(Victim::job))
                        .toList())
                .orElse(List.of());
    }

    private Optional<VictimSet> forOneReplica(JobState job, List<Plan> plans) {
        Opening best = null;
        for (Plan plan : plans) {
            best = Shortlist.better(best, bestOpening(job, plan.replicas.get(0)), Opening.ORDER);
        }
        return Optional.ofNullable(best).map(Opening::victims);
    }

    private @Nullable Opening bestOpening(JobState job, Part part) {
        Situation asking = books.about(job).asking(part.request);
        return openings.get(part, asking, () -> books.shortlist(part.lane, Opening.ORDER))
                .best(node -> opening(asking, part.ask, node));
    }

    private @Nullable Opening opening(Situation asking, Ask ask, NodeState node) {
        Shortfall shortfall = node.shortfall(asking.job().index(), ask);
        if (shortfall != null && shortfall.lasting()) {
            return null;
        }
        Function<List<Victim>, @Nullable Choice> place =
                victims -> placer.options.best(asking, ask, node.without(victims));
        Choice asItIs = placer.options.best(asking, ask, node);
        if (asItIs != null) {
            return new Opening(VictimSet.NONE, asItIs);
        }
        VictimSet victims = new VictimSearch(leaving -> place.apply(leaving) != null)
                .cheapest(candidates(asking, node.jobs()), Double.POSITIVE_INFINITY);
        return victims == null ? null : new Opening(victims, Objects.requireNonNull(place.apply(victims.victims())));
    }

    private Optional<VictimSet> forGang(JobState job, List<Plan> plans) {
        List<Victim> candidates =
                candidates(books.about(job), books.jobsInLanes(plans).stream().toArray());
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
            Opening opening = bestOpening(job, part);
            if (opening == null) {
                return null;
            }
            victims.addAll(opening.victims().victims());
            opening.victims().victims().forEach(victim -> books.ledger.setAside(victim.job()));
            return opening.choice().spot();
        });
        return whole ? victims : List.of();
    }

    private List<Victim> candidates(Situation preemptor, int[] running) {
        List<Victim> candidates = new ArrayList<>();
        for (int job : running) {
            // A gang meets its own first replicas on the nodes, and they do not run yet.
            JobState other = books.cluster.job(job);
            Victim victim = other.running() ? appraisal.apply(preemptor.against(other)) : null;
            if (victim != null) {
                candidates.add(victim);
            }
        }
        return candidates;
    }
}
