package dev.docket.schedule.explain;

import dev.docket.inquiry.EvaluationContext;
import dev.docket.inquiry.Ruling;
import dev.docket.inquiry.Verdict;
import dev.docket.kernel.Victim;
import dev.docket.model.Explanation;
import dev.docket.model.RuleFault;
import dev.docket.schedule.action.JobTurn;
import dev.docket.schedule.action.Proposal;
import dev.docket.schedule.action.SchedulingContext;
import dev.docket.schedule.diagnose.Figures;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.preempt.Lenders;
import dev.docket.schedule.preempt.Preemption;
import dev.docket.schedule.preempt.VictimPermits;
import dev.docket.schedule.preempt.VictimSet;
import dev.docket.state.JobState;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Says of each running job why one turn has evicted it or has left it alone. */
final class VictimReport {
    private final SchedulingContext context;
    private final JobTurn turn;
    private final JobState job;
    private final Preemption preemption;
    private final boolean moves;

    /** Why no running job had to go, or null if victims were sought. */
    private final @Nullable String noSearch;

    VictimReport(SchedulingContext context, JobTurn turn, boolean tried, @Nullable Proposal proposal) {
        this.context = context;
        this.turn = turn;
        this.job = turn.job();
        this.moves = proposal != null && !proposal.moves().isEmpty();
        this.preemption = proposal == null ? Preemption.NONE : proposal.preemption();
        if (proposal != null) {
            noSearch = preemption.victims().isEmpty() || moves ? "the job fits without evicting" : null;
        } else if (!tried) {
            noSearch = "the job was not tried";
        } else {
            noSearch = turn.queued().reservation != null || turn.queued().awaitsVictims
                    ? "the job waits for victims that are stopping"
                    : null;
        }
    }

    List<Explanation.RunningJob> describe() {
        BitSet inItsLanes = new BitSet();
        Plan.nodesOf(turn.queued().prospects.plans())
                .flatMap(node ->
                        Arrays.stream(context.cluster().ledger().node(node).jobs()))
                .forEach(inItsLanes::set);
        Map<Integer, Victim> taken = new HashMap<>();
        preemption.victims().forEach(victim -> taken.putIfAbsent(victim.job(), victim));
        double importance = VictimSet.of(preemption.victims()).importance();
        return context.cluster().runningJobs().stream()
                .map(other -> inItsLanes.get(other.index()) || taken.containsKey(other.index())
                        ? describe(other, taken.get(other.index()), importance)
                        : new Explanation.RunningJob(
                                other.spec().id(), "elsewhere", "runs in none of its lanes", List.of()))
                .toList();
    }

    private Explanation.RunningJob describe(JobState other, @Nullable Victim taken, double importanceTaken) {
        String id = other.spec().id();
        if (other.startedThisRound()) {
            return new Explanation.RunningJob(id, "protected", "started in this round", List.of());
        }
        if (other.stoppingFor() != null) {
            boolean itsOwn = taken != null || job.spec().id().equals(other.stoppingFor());
            return new Explanation.RunningJob(
                    id,
                    itsOwn ? "evicted" : "protected",
                    "is stopping already" + (id.equals(other.stoppingFor()) ? "" : ", for " + other.stoppingFor()),
                    List.of());
        }
        if (moves && taken != null) {
            return new Explanation.RunningJob(
                    id,
                    "moved",
                    "in the cheapest set whose moving makes room",
                    context.rules()
                            .relocation
                            .ask(turn.asker().against(other))
                            .ruling()
                            .rules());
        }
        EvaluationContext asker =
                preemption.plans().size() == 1 && preemption.claimant() != null ? preemption.claimant() : asker();
        EvaluationContext pair = asker.against(other);
        Ruling allowed = context.rules().eviction.ask(pair);
        RuleFault fault = other.setAsideFor() != null
                ? other.setAsideFor()
                : allowed.yes()
                        ? context.rules().victimCost.fault(pair)
                        : context.rules().eviction.fault(pair);
        if (fault != null && taken == null) {
            return new Explanation.RunningJob(id, "protected", fault.message(), fault.rules());
        }
        if (!allowed.yes() && !allowed.has(Ruling.Rider.ONLY_SURPLUS)) {
            String why = allowed.overruled()
                    ? "a rule forbids it"
                    : "no rule lets a " + Figures.kindAndPriority(job) + " evict a " + Figures.kindAndPriority(other);
            return new Explanation.RunningJob(id, "protected", why, allowed.rules());
        }
        if (taken != null) {
            return new Explanation.RunningJob(
                    id, taken.isWhole() ? "evicted" : "shrunk", "in the cheapest set that makes room", allowed.rules());
        }
        if (!new VictimPermits(asker, context.rules()).permitAlone(Victim.leaving(other.index(), Victim.WHOLE))) {
            return new Explanation.RunningJob(id, "protected", "its quota is within its guarantee", allowed.rules());
        }
        if (preemption.victims().isEmpty() || moves) {
            String why = Objects.requireNonNullElse(noSearch, "no set of the jobs that it may evict makes room");
            return new Explanation.RunningJob(id, "spared", why, List.of());
        }
        if (isReclaimedLater(asker, other)) {
            return new Explanation.RunningJob(
                    id,
                    "spared",
                    "another quota gives back first",
                    context.rules()
                            .reclaim
                            .ask(pair.contendingFor(Objects.requireNonNull(other.account())))
                            .rules());
        }
        Verdict.VictimCost worth = context.rules().victimCost.ask(pair);
        String why = importanceTaken < worth.importance()
                ? "less important victims make room"
                : "other victims make room at no more cost";
        return new Explanation.RunningJob(id, "spared", why, worth.cost().rules());
    }

    /** What a job is short of is known only for one lane at a time. */
    private EvaluationContext asker() {
        List<Plan> open = turn.passage().open();
        return noSearch == null && open.size() == 1 ? context.victims().claimant(job, open.get(0)) : turn.asker();
    }

    private boolean isReclaimedLater(EvaluationContext asker, JobState other) {
        if (job.account() == null || preemption.plans().size() > 1) {
            return false;
        }
        Lenders lenders = new Lenders(asker, context.rules());
        int last = preemption.victims().stream()
                .mapToInt(victim -> lenders.tierOf(context.cluster().job(victim.job())))
                .max()
                .orElse(-1);
        return last >= 0 && lenders.tierOf(other) > last;
    }
}
