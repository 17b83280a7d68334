package dev.docket.schedule.action;

import dev.docket.engine.PolicyRules;
import dev.docket.inquiry.CitedReason;
import dev.docket.inquiry.EvaluationContext;
import dev.docket.inquiry.Ranking;
import dev.docket.inquiry.Ruling;
import dev.docket.model.RuleFault;
import dev.docket.schedule.diagnose.Diagnosis;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.queue.Holds;
import dev.docket.schedule.queue.JobQueue;
import dev.docket.schedule.queue.Prospects;
import dev.docket.schedule.queue.QueuedJob;
import dev.docket.schedule.quota.Headroom;
import dev.docket.state.QuotaAccount;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One pass over the queue. At each job's turn it tries the actions in order, and the first that has a proposal wins. */
public final class QueuePass implements JobQueue.Pass {
    /** Which jobs a pass tries. The others hold their lanes as if they could not start. */
    public enum Scope {
        /** Those that the rules have go first, such as the jobs within their quotas' guarantees. */
        FIRST,
        ALL
    }

    private final SchedulingContext context;
    private final PolicyRules rules;
    private final Committer committer;
    private final Scope scope;
    private final boolean anyEvictable;
    private final @Nullable RoundListener listener;
    private final Holds holds;
    private final Waits waits;
    private final TurnFaults faults;
    private final AllocateAction allocate;
    private final BackfillAction backfill;
    private final MoveAction move;
    private final PreemptAction preempt;
    private boolean handedOver;

    /** Unless {@code anyEvictable}, it does not look for victims. */
    public QueuePass(
            SchedulingContext context,
            Committer committer,
            Scope scope,
            boolean anyEvictable,
            @Nullable RoundListener listener) {
        this.context = context;
        this.rules = context.rules();
        this.committer = committer;
        this.scope = scope;
        this.anyEvictable = anyEvictable;
        this.listener = listener;
        Forecasts forecasts = new Forecasts(context);
        Diagnosis diagnosis = new Diagnosis(context.placer(), context.shapes(), rules);
        // The jobs that a holder keeps from delaying it are not tried in the first pass in any case.
        holds = new Holds(
                rules,
                context.cluster().inventory().laneCount(),
                holder -> scope == Scope.ALL
                        && holder.ruling().has(Ruling.Rider.FORECAST)
                        && forecasts.of(holder).isPresent());
        waits = new Waits(context, committer, forecasts, diagnosis);
        faults = new TurnFaults(context, diagnosis);
        move = new MoveAction(context, diagnosis);
        allocate = new AllocateAction(context.placer());
        backfill = new BackfillAction(context, forecasts);
        preempt = new PreemptAction(context);
    }

    @Override
    public Holds holds() {
        return holds;
    }

    @Override
    public boolean mayBackfill() {
        return scope == Scope.ALL;
    }

    /** Whether a reservation has lapsed or victims have begun to stop, which the jobs ahead have not seen. */
    public boolean handedOver() {
        return handedOver;
    }

    @Override
    public JobQueue.Outcome take(QueuedJob queued, int ahead) {
        if (queued.reservation != null) {
            return takeReservedTurn(queued, ahead);
        }
        EvaluationContext asker = context.about(queued.job);
        Headroom headroom = Headroom.of(asker, rules);
        Holds.Passage passage = holds.passage(asker, headroom.caps().admitted(queued.prospects.plans()));
        JobTurn turn = new JobTurn(queued, ahead, asker, headroom, holds, passage);
        QueuedJob.Wait untried = reasonNotToTry(turn);
        Proposal proposal = untried != null ? null : scope == Scope.FIRST ? proposeIfFirst(turn) : propose(turn);
        List<Plan> open = turn.passage().open();
        RuleFault fault = proposal != null
                ? faults.in(proposal)
                : untried == null && scope == Scope.ALL && mayEvict(turn) ? faults.amongVictims(turn) : null;
        if (fault != null) {
            untried = waits.setAside(fault);
            proposal = null;
        }
        carryOut(turn, untried == null && !open.isEmpty(), proposal);
        if (proposal != null && !proposal.reserves()) {
            return proposal.preemption().victims().isEmpty() ? JobQueue.Outcome.STARTED : JobQueue.Outcome.MADE_ROOM;
        }
        handedOver |= proposal != null && queued.awaitsVictims;
        queued.wait = untried != null ? untried : open.isEmpty() ? waits.held(turn) : waits.blocked(turn, open);
        return JobQueue.Outcome.WAITS;
    }

    private QueuedJob.@Nullable Wait reasonNotToTry(JobTurn turn) {
        Prospects prospects = turn.queued().prospects;
        RuleFault fault = faults.beforeTrying(turn);
        if (fault != null) {
            return waits.setAside(fault);
        }
        if (turn.queued().postponement != null) {
            return waits.because(turn.queued().postponement);
        }
        if (prospects.obstacle() != null) {
            return waits.inNoLane(prospects.obstacle());
        }
        Headroom.Breach tooLarge = turn.headroom().breachByItself(prospects.plans());
        if (tooLarge != null) {
            return waits.pastLimit(tooLarge);
        }
        boolean held = turn.passage().open().isEmpty();
        if (held && turn.passage().holder() == null) {
            return waits.pastCap(Objects.requireNonNull(
                    turn.headroom().caps().breach(prospects.plans().get(0))));
        }
        if (held && (!mayBackfill() || turn.passage().backfillable().isEmpty())) {
            return waits.held(turn);
        }
        CitedReason deferral = rules.turn.ask(turn.asker()).deferral();
        fault = rules.turn.fault(turn.asker());
        if (fault != null) {
            return waits.setAside(fault);
        }
        return deferral == null ? null : held ? waits.held(turn) : waits.because(deferral);
    }

    private @Nullable Proposal propose(JobTurn turn) {
        Proposal proposal = allocate.propose(turn, turn.passage().open());
        if (proposal == null && !turn.passage().backfillable().isEmpty()) {
            proposal = backfill.propose(turn);
        }
        return mayEvict(turn) ? orMakeRoom(proposal, turn, turn.passage().open()) : proposal;
    }

    /** The job starts only in the lanes in which it goes first, and evicts nobody if it would fit in another. */
    private @Nullable Proposal proposeIfFirst(JobTurn turn) {
        List<Plan> open = turn.passage().open();
        List<Plan> first = open.stream().filter(plan -> goesFirst(turn, plan)).toList();
        Proposal proposal = allocate.propose(turn, first);
        if (first.isEmpty() || !mayEvict(turn)) {
            return proposal;
        }
        boolean fitsElsewhere = proposal == null
                && first.size() < open.size()
                && context.placer().fits(turn.job(), turn.headroom().admitted(open, List.of()), List.of());
        return fitsElsewhere ? null : orMakeRoom(proposal, turn, first);
    }

    /** Moving comes before evicting. An elastic job may take back borrowed room even where its minimum fits as it is. */
    private @Nullable Proposal orMakeRoom(@Nullable Proposal inFreeRoom, JobTurn turn, List<Plan> plans) {
        Proposal proposal = inFreeRoom != null ? inFreeRoom : move.propose(turn, plans);
        if (turn.headroom().verdict().reclaimsSurplus()
                && (proposal == null || proposal.moves().isEmpty())) {
            Proposal larger = preempt.reclaimSurplus(turn, plans, proposal == null ? 0 : proposal.replicas());
            proposal = larger != null ? larger : proposal;
        }
        return proposal != null ? proposal : preempt.propose(turn);
    }

    private boolean goesFirst(JobTurn turn, Plan plan) {
        QuotaAccount account = turn.job().account();
        List<Ranking.Term> terms = account == null
                ? List.of()
                : rules.precedence
                        .ask(plan.contextOf(turn.asker()).contendingFor(account))
                        .terms();
        return !terms.isEmpty() && terms.get(0).step() == Ranking.FIRST;
    }

    private boolean mayEvict(JobTurn turn) {
        return anyEvictable
                && !turn.queued().awaitsVictims
                && !turn.passage().open().isEmpty();
    }

    /** The job has had a turn already, when it chose its victims, so nothing defers it now. */
    private JobQueue.Outcome takeReservedTurn(QueuedJob queued, int ahead) {
        committer.pending.lift(queued);
        EvaluationContext asker = context.about(queued.job);
        Holds.Passage passage = new Holds.Passage(holds.openToReserved(asker, queued), null, List.of());
        JobTurn turn = new JobTurn(queued, ahead, asker, Headroom.of(asker, rules), holds, passage);
        Proposal proposal = allocate.propose(turn, passage.open());
        RuleFault fault = faults.beforeTrying(turn);
        fault = fault == null && proposal != null ? faults.in(proposal) : fault;
        if (fault != null) {
            carryOut(turn, false, null);
            queued.reservation = null;
            queued.wait = waits.setAside(fault);
            handedOver = true;
            return JobQueue.Outcome.WAITS;
        }
        if (proposal != null
                && proposal.replicas()
                        < Objects.requireNonNull(queued.reservation).size()
                && committer.pending.awaitsAny(queued)) {
            // Victims are stopping for its surplus, and would have done so in vain.
            proposal = null;
        }
        carryOut(turn, true, proposal);
        if (proposal != null) {
            return JobQueue.Outcome.MADE_ROOM;
        }
        if (committer.pending.restore(queued)) {
            queued.wait = waits.blocked(turn, queued.prospects.plans());
            return JobQueue.Outcome.WAITS;
        }
        handedOver = true;
        return take(queued, ahead);
    }

    private void carryOut(JobTurn turn, boolean tried, @Nullable Proposal proposal) {
        if (listener != null) {
            listener.turnTaken(turn, tried, proposal);
        }
        if (proposal != null) {
            if (turn.queued().wait != null && turn.queued().wait.fault() != null) {
                turn.job().faults().forgetNote();
            }
            committer.commit(turn.queued(), proposal);
        }
    }
}
