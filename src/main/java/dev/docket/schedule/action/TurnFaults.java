package dev.docket.schedule.action;

import dev.docket.engine.PolicyRules;
import dev.docket.inquiry.Blame;
import dev.docket.inquiry.EvaluationContext;
import dev.docket.inquiry.Ruling;
import dev.docket.inquiry.VerdictCache;
import dev.docket.kernel.Victim;
import dev.docket.model.RuleFault;
import dev.docket.schedule.diagnose.Diagnosis;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.queue.Holds;
import dev.docket.schedule.queue.QueuedJob;
import dev.docket.state.ClusterState;
import dev.docket.state.JobState;
import dev.docket.state.QuotaAccount;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether a rule has failed about the job whose turn it is. A search may skip questions or reuse another job's, so
 * this goes by the turn's outcome alone, and gives the same in a session as in a single round.
 */
record TurnFaults(SchedulingContext context, Diagnosis diagnosis) {
    /** In the questions about the job's quotas and caps, which have been asked. */
    static @Nullable RuleFault ofStanding(EvaluationContext asker, PolicyRules rules) {
        RuleFault fault = rules.caps.fault(asker);
        QuotaAccount own = asker.job().account();
        if (fault != null || own == null) {
            return fault;
        }
        fault = rules.allowance.fault(asker);
        for (QuotaAccount account = own;
                fault == null && account != null && rules.precedence.hasFailed();
                account = account.parent()) {
            fault = rules.precedence.fault(asker.contendingFor(account));
        }
        return fault;
    }

    @Nullable RuleFault beforeTrying(JobTurn turn) {
        QueuedJob queued = turn.queued();
        PolicyRules rules = context.rules();
        RuleFault fault = queued.prospects.fault() != null ? queued.prospects.fault() : queued.faultAsHolder;
        fault = fault != null ? fault : ofStanding(turn.asker(), rules);
        Holds.Holder holder = turn.passage().holder();
        return fault != null || holder == null || !rules.overtaking.hasFailed()
                ? fault
                : ofAsker(rules.overtaking, turn.asker().against(holder.job()));
    }

    /** In the ranking of the place, or of the quotas that the victims are taken from. */
    @Nullable RuleFault in(Proposal proposal) {
        RuleFault fault = proposal.place().fault();
        PolicyRules rules = context.rules();
        EvaluationContext claimant = proposal.preemption().claimant();
        if (fault != null || claimant == null || !proposal.moves().isEmpty() || !rules.setsJobsAside()) {
            return fault;
        }
        for (Victim victim : proposal.preemption().victims()) {
            EvaluationContext pair = claimant.against(context.cluster().job(victim.job()));
            QuotaAccount lender = pair.other().account();
            if (fault == null
                    && lender != null
                    && !victim.isLeaving()
                    && rules.eviction.ask(pair).has(Ruling.Rider.ONLY_WHILE_BORROWING)) {
                fault = rules.reclaim.ask(pair.contendingFor(lender)).fault();
            }
        }
        return fault;
    }

    /** For a job that has found no victims: in the questions about the jobs on the nodes that lack the room. */
    @Nullable RuleFault amongVictims(JobTurn turn) {
        PolicyRules rules = context.rules();
        boolean evicting = rules.eviction.suspects(turn.asker()) || rules.victimCost.suspects(turn.asker());
        boolean moving = rules.relocation.suspects(turn.asker()) && hasSoughtMoves(turn);
        if (!evicting && !moving) {
            return null;
        }
        for (Plan plan : turn.headroom().admitted(turn.passage().open(), List.of())) {
            EvaluationContext claimant = context.victims().claimant(turn.job(), plan);
            Optional<RuleFault> fault = inTheWay(turn.job(), plan)
                    .map(other -> {
                        RuleFault evicted = evicting ? aboutVictim(claimant.against(other)) : null;
                        return evicted == null && moving
                                ? ofAsker(rules.relocation, turn.asker().against(other))
                                : evicted;
                    })
                    .filter(Objects::nonNull)
                    .findFirst();
            if (fault.isPresent()) {
                return fault.get();
            }
        }
        return null;
    }

    private boolean hasSoughtMoves(JobTurn turn) {
        List<Plan> plans = turn.headroom().admitted(turn.passage().open(), List.of());
        return !plans.isEmpty()
                && !context.rules().turn.ask(turn.asker()).defragmenting().isEmpty()
                && diagnosis.isFragmented(turn.job(), plans);
    }

    private Stream<JobState> inTheWay(JobState job, Plan plan) {
        ClusterState cluster = context.cluster();
        return plan.variants().stream()
                .flatMapToInt(variant -> variant.first.allowed.nodes())
                .mapToObj(cluster.ledger()::node)
                .filter(node -> node.shortfall(job.index(), plan.first.request) != null)
                .flatMap(node -> cluster.jobsOn(node).stream())
                .filter(other -> other.running()
                        && !other.startedThisRound()
                        && other.stoppingFor() == null
                        && other.setAsideFor() == null);
    }

    private @Nullable RuleFault aboutVictim(EvaluationContext pair) {
        PolicyRules rules = context.rules();
        return rules.eviction.ask(pair).yes() ? ofAsker(rules.victimCost, pair) : ofAsker(rules.eviction, pair);
    }

    private static @Nullable RuleFault ofAsker(VerdictCache<?> question, EvaluationContext pair) {
        Blame blame = question.blame(pair);
        return blame != null && blame.part() == Blame.Part.ASKER ? blame.fault() : null;
    }
}
