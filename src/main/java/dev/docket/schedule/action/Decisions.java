package dev.docket.schedule.action;

import dev.docket.inquiry.CitedReason;
import dev.docket.inquiry.Ranking;
import dev.docket.inquiry.Ruling;
import dev.docket.model.Decision;
import dev.docket.model.Decision.Action;
import dev.docket.model.Placement;
import dev.docket.model.Reason;
import dev.docket.schedule.diagnose.Wording;
import dev.docket.schedule.placement.Assignment;
import dev.docket.schedule.placement.Choice;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.placement.plan.ReplicaShape;
import dev.docket.schedule.preempt.Move;
import dev.docket.schedule.queue.Holds;
import dev.docket.schedule.queue.QueuedJob;
import dev.docket.state.JobState;
import dev.docket.state.SettledPriority;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes down a round's decisions, each with the rules behind it. */
public final class Decisions {

    private final RuleList none = new RuleList();
    private final Map<List<Object>, Reason> heldReasons = new HashMap<>();

    Decision start(QueuedJob queued, Assignment place, List<String> furtherRules) {
        return start(
                queued.job,
                place,
                placing(place).and(furtherRules).and(queued.precedence).and(queued.promotion));
    }

    Decision restart(Move move) {
        return start(move.job(), move.place(), placing(move.place()));
    }

    /** For a running job that is stopped, queued again or moved. */
    Decision recall(JobState job, Action action, @Nullable JobState by, CitedReason why) {
        return decision(job, action, by, List.of(), why.reason(), none.and(why.rules()));
    }

    /** With the rules behind its first new replica, and no placements yet. */
    Decision grow(JobState job, ReplicaShape shape, Choice choice, List<String> allowing) {
        return decision(job, Action.GROW, null, List.of(), null, placing(none.and(allowing), shape, choice));
    }

    /** {@code surplus} is empty if the whole job goes. */
    Decision preempt(
            JobState victim,
            JobState preemptor,
            List<Placement> surplus,
            Ruling allowing,
            List<String> ordering,
            List<String> weighing) {
        Reason reason = new Reason(
                Reason.PREEMPTED,
                Wording.preempted(victim, preemptor, surplus.size(), allowing.has(Ruling.Rider.ONLY_WHILE_BORROWING)));
        return decision(
                victim,
                surplus.isEmpty() ? Action.PREEMPT : Action.SHRINK,
                preemptor,
                surplus,
                reason,
                none.and(allowing.rules()).and(ordering).and(weighing));
    }

    Decision waits(QueuedJob queued, CitedReason why, List<String> furtherRules) {
        RuleList rules = none.and(why.rules()).and(furtherRules).and(queued.promotion);
        return decision(queued.job, Action.WAIT, null, List.of(), why.reason(), rules);
    }

    Decision awaits(QueuedJob queued, CitedReason why, List<Placement> reserved, List<String> furtherRules) {
        return decision(
                queued.job,
                Action.WAIT,
                null,
                reserved,
                why.reason(),
                none.and(furtherRules).and(queued.promotion));
    }

    Decision held(QueuedJob queued, Holds.Holder holder, List<String> furtherRules) {
        List<Plan> plans = queued.prospects.plans();
        Reason reason = heldReasons.computeIfAbsent(
                List.of(holder.job(), plans), unused -> new Reason(Reason.HELD, Wording.held(holder.job(), plans)));
        RuleList rules = none.and(holder.ruling().rules()).and(furtherRules).and(queued.promotion);
        return decision(queued.job, Action.WAIT, holder.job(), List.of(), reason, rules);
    }

    public Decision reject(JobState job, CitedReason why) {
        return decision(job, Action.REJECT, null, List.of(), why.reason(), none.and(why.rules()));
    }

    private Decision start(JobState job, Assignment place, RuleList rules) {
        List<Placement> placements = new ArrayList<>(place.choices().size());
        for (int i = 0; i < place.choices().size(); i++) {
            placements.add(place.choices().get(i).placement());
        }
        return decision(job, Action.START, null, placements, null, rules);
    }

    private RuleList placing(Assignment place) {
        RuleList rules = none;
        for (int i = 0; i < place.choices().size(); i++) {
            rules = placing(rules, place.plan().replicas.get(i), place.choices().get(i));
        }
        return rules.and(place.plan().gangRules).and(place.rules());
    }

    private static RuleList placing(RuleList before, ReplicaShape shape, Choice choice) {
        RuleList rules = (shape.request.devices() > 0
                        ? before.and(choice.offer().rule())
                        : before)
                .and(choice.ranking().rules());
        for (Ranking.Term term : choice.ranking().terms()) {
            rules = term.quantity() == null ? rules : rules.and(term.quantity().rules(choice.option()));
        }
        return rules.and(shape.verdict.rules());
    }

    private Decision decision(
            JobState job,
            Action action,
            @Nullable JobState by,
            List<Placement> placements,
            @Nullable Reason reason,
            RuleList rules) {
        SettledPriority own = job.settledPriority();
        int priority = Objects.requireNonNull(job.queuePriority());
        return new Decision(
                job.spec().id(),
                action,
                by == null ? null : by.spec().id(),
                priority,
                priority == own.priority() ? own.source() : "promoted",
                placements,
                reason,
                rules.and(job.membership()).and(own.rules()).names);
    }
}
