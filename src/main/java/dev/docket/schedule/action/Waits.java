package dev.docket.schedule.action;

import dev.docket.engine.PolicyRules;
import dev.docket.inquiry.CitedReason;
import dev.docket.inquiry.EvaluationContext;
import dev.docket.inquiry.Ruling;
import dev.docket.model.Decision;
import dev.docket.model.Instants;
import dev.docket.model.Reason;
import dev.docket.model.RuleFault;
import dev.docket.schedule.diagnose.Diagnosis;
import dev.docket.schedule.placement.VetoEnds;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.preempt.PendingEvictions;
import dev.docket.schedule.queue.Holds;
import dev.docket.schedule.queue.QueuedJob;
import dev.docket.schedule.quota.Caps;
import dev.docket.schedule.quota.Headroom;
import dev.docket.state.ClusterState;
import dev.docket.state.JobState;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says why a job waits, and has it hold its lanes if the rules say so. For one pass. */
final class Waits {
    private final PolicyRules rules;
    private final Decisions decisions;
    private final PendingEvictions pending;
    private final Forecasts forecasts;
    private final Diagnosis diagnosis;
    private final VetoEnds vetoEnds;

    Waits(SchedulingContext context, Committer committer, Forecasts forecasts, Diagnosis diagnosis) {
        this.vetoEnds = new VetoEnds(context.placer().whenEmpty());
        this.rules = context.rules();
        this.decisions = committer.decisions;
        this.pending = committer.pending;
        this.forecasts = forecasts;
        this.diagnosis = diagnosis;
    }

    QueuedJob.Wait because(CitedReason why) {
        return new QueuedJob.Wait(why.reason().code(), queued -> decisions.waits(queued, why, List.of()));
    }

    QueuedJob.Wait setAside(RuleFault fault) {
        return new QueuedJob.Wait(
                Reason.RULE_FAILED, queued -> decisions.waits(queued, CitedReason.of(fault), List.of()), fault);
    }

    /** For a job that stands in no lane. If it will once a veto has ended, its wait says when. */
    QueuedJob.Wait inNoLane(CitedReason why) {
        return new QueuedJob.Wait(
                why.reason().code(),
                queued -> decisions.waits(queued, why, List.of()).expecting(reopening(queued)));
    }

    QueuedJob.Wait pastCap(Caps.Breach breach) {
        return new QueuedJob.Wait(
                Reason.LIMIT, queued -> decisions.waits(queued, Diagnosis.pastCap(breach), List.of()));
    }

    QueuedJob.Wait pastLimit(Headroom.Breach breach) {
        return new QueuedJob.Wait(
                Reason.QUOTA, queued -> decisions.waits(queued, Diagnosis.pastLimit(breach), List.of()));
    }

    QueuedJob.Wait held(JobTurn turn) {
        Holds.Holder holder = Objects.requireNonNull(turn.passage().holder());
        ClusterState cluster = turn.asker().cluster();
        // A holder that only must not be delayed lets some jobs behind this one pass, and those must still wait for
        // this one.
        if (rules.overtaking.ask(turn.asker().against(holder.job())).yes()) {
            Ruling holding = rules.blocked.ask(turn.asker());
            RuleFault fault = rules.blocked.fault(turn.asker());
            if (fault != null) {
                return setAside(fault);
            }
            if (holding.yes()) {
                turn.job().beginToHold(false);
                turn.holds()
                        .add(turn.queued(), turn.queued().prospects.plans(), holding.without(Ruling.Rider.FORECAST));
            }
        }
        return new QueuedJob.Wait(
                Reason.HELD,
                queued -> decisions.held(
                        queued,
                        holder,
                        rules.overtaking
                                .ask(new EvaluationContext(cluster, queued.job).against(holder.job()))
                                .rules()));
    }

    /** For a job that was tried by these plans and cannot start. */
    QueuedJob.Wait blocked(JobTurn turn, List<Plan> open) {
        JobState job = turn.job();
        Ruling holding = rules.blocked.ask(turn.asker());
        job.beginToHold(holding.yes() && job.account() != null && turn.asker().guarantor() != null);
        Holds.Holder holder = holding.yes() ? turn.holds().add(turn.queued(), open, holding) : null;
        if (turn.queued().awaitsVictims || turn.queued().reservation != null) {
            return new QueuedJob.Wait(
                    Reason.AWAITING_VICTIMS,
                    queued -> decisions.awaits(
                            queued, pending.reason(queued), pending.placements(queued), holding.rules()));
        }
        RuleFault fault = rules.blocked.fault(turn.asker());
        if (fault != null) {
            return setAside(fault);
        }
        List<Plan> admitted = turn.headroom().admitted(open, List.of());
        Headroom.Breach breach = admitted.isEmpty() ? turn.headroom().breach(open.get(0), List.of()) : null;
        return new QueuedJob.Wait(breach == null ? Reason.NO_ROOM : Reason.QUOTA, queued -> {
            Decision wait = decisions.waits(
                    queued,
                    breach == null ? diagnosis.noRoom(queued.job, admitted) : Diagnosis.pastLimit(breach),
                    holding.rules());
            return holder != null && holding.has(Ruling.Rider.FORECAST)
                    ? wait.expecting(Instants.earlierIfAny(startOf(forecasts.of(holder)), startOfLater(queued)))
                    : wait;
        });
    }

    /** By the running jobs' time limits, or failing those as if the nodes were free by then. */
    private @Nullable Instant reopening(QueuedJob queued) {
        Instant expected = startOfLater(queued);
        return expected != null || queued.prospects.later().isEmpty()
                ? expected
                : vetoEnds.firstFit(queued.job, queued.prospects.later())
                        .map(VetoEnds.Opening::at)
                        .orElse(null);
    }

    /** In the lanes that vetoes keep the job out of for now. */
    private @Nullable Instant startOfLater(QueuedJob queued) {
        return queued.prospects.later().isEmpty() ? null : startOf(forecasts.of(queued.job, queued.prospects.later()));
    }

    private static @Nullable Instant startOf(Optional<Forecast> forecast) {
        return forecast.map(its -> its.at).orElse(null);
    }
}
