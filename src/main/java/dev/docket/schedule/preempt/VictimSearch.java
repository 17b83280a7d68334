package dev.docket.schedule.preempt;

import dev.docket.engine.PolicyRules;
import dev.docket.inquiry.ByJobClass;
import dev.docket.inquiry.EvaluationContext;
import dev.docket.inquiry.Verdict;
import dev.docket.inquiry.VerdictCache;
import dev.docket.kernel.Ledger;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.Victim;
import dev.docket.schedule.placement.Placer;
import dev.docket.schedule.placement.plan.Network;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.quota.Headroom;
import dev.docket.state.ClusterState;
import dev.docket.state.JobState;
import dev.docket.state.QuotaAccount;
import java.nio.IntBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Chooses victims for a job that does not fit: the most important as unimportant as can be, none that could be spared, and
 * within that the cheapest.
 */
public final class VictimSearch {
    /** Bounds the memory of the results that are kept for topology domains. */
    private static final int MOST_KEPT_RESULTS = 200_000;

    private record Attempt(
            List<List<Plan.Role>> roles,
            List<Network.Tie> ties,
            @Nullable QuotaAccount account,
            Object claim,
            @Nullable QuotaAccount lender,
            Verdict.Allowance limits) {}

    /** What a search in one domain has found, which holds for as long as the domain's nodes are in these states. */
    private record DomainResult(@Nullable VictimSet victims, List<NodeState> nodes, IntBuffer indexes, long time) {
        boolean holdsIn(Ledger ledger) {
            for (int i = 0; i < indexes.limit(); i++) {
                int node = indexes.get(i);
                if (ledger.changes().hasChanged(node, time) && ledger.node(node) != nodes.get(i)) {
                    return false;
                }
            }
            return true;
        }
    }

    private final Placer placer;
    private final ClusterState cluster;
    private final PolicyRules rules;
    private final VictimCandidates candidates;
    private final CandidateFinder finder;
    private final ByJobClass<Map<Attempt, Optional<VictimSet>>> sinceLastChange;
    private final ByJobClass<Map<Attempt, DomainResult>> byDomain;
    private int version;
    private int keptResults;

    private VictimSearch(Placer placer, PolicyRules rules, Appraisal appraisal) {
        this.placer = placer;
        this.cluster = placer.cluster;
        this.rules = rules;
        VerdictCache<?>[] questions = {rules.eviction, rules.victimCost, rules.candidate, rules.option};
        this.candidates = new VictimCandidates(cluster, appraisal, rules.eviction, rules.victimCost);
        this.finder = new CandidateFinder(placer, questions);
        this.sinceLastChange = new ByJobClass<>(
                HashMap::new, rules.eviction, rules.victimCost, rules.candidate, rules.option, rules.reclaim);
        this.byDomain = new ByJobClass<>(HashMap::new, questions);
    }

    public static VictimSearch byTheRules(Placer placer, PolicyRules rules) {
        return new VictimSearch(placer, rules, new Appraisal.ByTheRules(rules));
    }

    /** Finds the fewest jobs that are in the way, whether or not they may be evicted. */
    public static VictimSearch ofAnyJob(Placer placer, PolicyRules rules) {
        return new VictimSearch(placer, rules, new Appraisal.AnyJob());
    }

    /** Drops all that it knows, for a round at whose time the rules may see the running jobs differently. */
    public void forget() {
        candidates.forget();
        finder.forget();
        sinceLastChange.forget();
        byDomain.forget();
        keptResults = 0;
    }

    /** Without victims if no legal set lets the job start. */
    public Preemption find(JobState job, List<Plan> plans, Headroom headroom) {
        if (version != cluster.version()) {
            version = cluster.version();
            sinceLastChange.forget();
        }
        Preemption best = Preemption.NONE;
        VictimSet cheapest = null;
        for (List<Plan> lanes : searchedTogether(plans)) {
            EvaluationContext claimant = claimant(job, lanes.get(0));
            VictimSet found = sinceLastChange
                    .of(claimant)
                    .computeIfAbsent(
                            attempt(claimant, lanes, headroom),
                            unused -> Optional.ofNullable(fairest(claimant, lanes, headroom)))
                    .orElse(null);
            if (found != null && (cheapest == null || found.compareTo(cheapest) < 0)) {
                cheapest = found;
                best = new Preemption(
                        found.victims().stream()
                                .sorted(Victim.IN_SNAPSHOT_ORDER)
                                .toList(),
                        lanes,
                        claimant);
            }
        }
        return best;
    }

    /** Like {@link #find}, but without victims unless all that it needs are on borrowed room or stopping already. */
    public Preemption findBorrowed(JobState job, Plan plan, Headroom headroom) {
        Preemption found = find(job, List.of(plan), headroom);
        VictimCandidates.View view = candidates.seenBy(claimant(job, plan));
        return found.victims().stream().allMatch(victim -> victim.isLeaving() || view.isReclaimed(victim))
                ? found
                : Preemption.NONE;
    }

    /** A job that does not fit by this plan, with what it may take back in the plan's lane. */
    public EvaluationContext claimant(JobState job, Plan plan) {
        EvaluationContext asker = placer.about(job);
        return job.account() != null && cluster.accounts().anyNamesSeveralKinds()
                ? asker.demanding(plan.demand(cluster.accounts().meter()), placer.room.shortages(job, plan))
                : plan.contextOf(asker);
    }

    /**
     * A guarantee may cover a job in one lane and not in another, so with quotas each lane is searched by itself, and the
     * first wins a tie. Domains and elastic jobs break ties in that way too. Otherwise a tie goes to the better place.
     */
    private List<List<Plan>> searchedTogether(List<Plan> plans) {
        return cluster.accounts().any()
                        || cluster.anyElastic()
                        || !plans.get(0).network.ties().isEmpty()
                        || plans.stream().anyMatch(plan -> plan.lanes.size() > 1)
                ? plans.stream().map(List::of).toList()
                : List.of(plans);
    }

    private @Nullable VictimSet fairest(EvaluationContext claimant, List<Plan> plans, Headroom headroom) {
        VictimCandidates.View view = candidates.seenBy(claimant);
        VictimSet cheapest = cheapest(view, plans, headroom);
        if (cheapest == null || claimant.job().account() == null) {
            return cheapest;
        }
        Function<VictimCandidates.View, @Nullable VictimSet> search = limited -> cheapest(limited, plans, headroom);
        boolean smallPool = plans.get(0).first.allowed.isSmall();
        VictimSet fair = new FairReclaim(view, rules, search, smallPool).improve(cheapest);
        // On a large pool, a limited search costs a pass over the nodes, which is too much for each of many single
        // replicas.
        return smallPool || plans.get(0).isGang() ? new Levelling(view, rules, search).improve(fair) : fair;
    }

    private @Nullable VictimSet cheapest(VictimCandidates.View view, List<Plan> plans, Headroom headroom) {
        Plan plan = plans.get(0);
        List<Victim> underLimit = headroom.admits(plan, List.of()) ? List.of() : view.of(headroom.jobsCounted());
        if (!headroom.admits(plan, underLimit)) {
            return null;
        }
        if (plan.domains == null) {
            return search(view, plans, headroom, underLimit);
        }
        VictimSet best = null;
        for (Plan variant : plan.variants()) {
            best = VictimSet.cheaper(
                    best,
                    view.isLimited() || variant.isConstrained()
                            ? search(view, List.of(variant), headroom, underLimit)
                            : searchDomain(view, variant, headroom, underLimit));
        }
        return best;
    }

    /** Gangs and rounds come one after another, and between them few domains change. */
    private @Nullable VictimSet searchDomain(
            VictimCandidates.View view, Plan variant, Headroom headroom, List<Victim> underLimit) {
        if (keptResults > MOST_KEPT_RESULTS) {
            byDomain.forget();
            keptResults = 0;
        }
        Map<Attempt, DomainResult> results = byDomain.of(view.preemptor);
        Attempt attempt = attempt(view.preemptor, List.of(variant), headroom);
        DomainResult known = results.get(attempt);
        if (known != null && underLimit.isEmpty() && known.holdsIn(placer.ledger)) {
            return known.victims();
        }
        VictimCandidates.View fresh = candidates.seenBy(view.preemptor);
        VictimSet found = search(fresh, List.of(variant), headroom, underLimit);
        if (underLimit.isEmpty() && (fresh.permits == null || !fresh.permits.restedOnQuotas())) {
            List<NodeState> nodes =
                    Plan.nodesOf(List.of(variant)).mapToObj(placer.ledger::node).toList();
            keptResults += results.put(
                                    attempt,
                                    new DomainResult(
                                            found,
                                            nodes,
                                            IntBuffer.wrap(nodes.stream()
                                                    .mapToInt(NodeState::index)
                                                    .toArray()),
                                            placer.ledger.changes().time()))
                            == null
                    ? 1
                    : 0;
        }
        return found;
    }

    /** For plans without domains. {@code underLimit} has victims only if some of them must go for a quota's limit. */
    private @Nullable VictimSet search(
            VictimCandidates.View view, List<Plan> plans, Headroom headroom, List<Victim> underLimit) {
        Plan any = plans.get(0);
        List<Victim> around = !any.isConstrained()
                ? List.of()
                : view.of(any.roles.stream()
                        .flatMapToInt(role -> cluster.constraints()
                                .jobsAround(role.shape().request.neighbourhood(), cluster.jobs()))
                        .sorted()
                        .distinct());
        if (any.isGang() || !underLimit.isEmpty() || !around.isEmpty()) {
            boolean nodesAreIndependent = !rules.candidate.hasReadSiblings() && around.isEmpty() && !any.needsOthers();
            return new GangVictims(placer, finder, view, plans, headroom, around)
                    .cheapest(underLimit, nodesAreIndependent);
        }
        PreemptionCandidate best = null;
        for (Plan plan : plans) {
            best = finder.best(view, plan.first, view::permits, best);
        }
        return best == null || best.victims().victims().isEmpty() ? null : best.victims();
    }

    private static Attempt attempt(EvaluationContext claimant, List<Plan> plans, Headroom headroom) {
        QuotaAccount own = claimant.job().account();
        return new Attempt(
                plans.stream().map(plan -> plan.roles).toList(),
                plans.get(0).network.ties(),
                own,
                own == null ? "" : claimant.claim(),
                claimant.contenderIfAny(),
                headroom.verdict());
    }
}
