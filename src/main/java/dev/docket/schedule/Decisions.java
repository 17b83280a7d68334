package dev.docket.schedule;

import dev.docket.facts.Priority;
import dev.docket.inquiry.JobState;
import dev.docket.model.Decision;
import dev.docket.model.Decision.Action;
import dev.docket.model.Placement;
import dev.docket.model.Reason;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes down a round's decisions, each with the rules behind it. */
final class Decisions {
    private final Floor floor;
    private final Priority.Verdict[] priorities;

    /** {@code priorities} has an entry for each job. */
    Decisions(Floor floor, Priority.Verdict[] priorities) {
        this.floor = floor;
        this.priorities = priorities;
    }

    Decision start(Queued queued, Placer.Placed placed) {
        List<Placement> placements = new ArrayList<>(placed.choices().size());
        Set<String> rules = new LinkedHashSet<>();
        for (int i = 0; i < placed.choices().size(); i++) {
            Choice choice = placed.choices().get(i);
            Part part = placed.plan().replicas.get(i);
            placements.add(choice.placement(floor, part));
            if (part.ask.devices() > 0) {
                rules.add(choice.offer().rule());
            }
            rules.addAll(choice.ranking().rules());
            rules.addAll(part.verdict.rules());
        }
        return decision(queued.job, Action.START, null, placements, null, rules, queued.promotion);
    }

    Decision preempt(JobState victim, JobState preemptor, List<String> allowing, List<String> weighing) {
        Reason reason = new Reason(Reason.PREEMPTED, Wording.preempted(victim, preemptor));
        return decision(victim, Action.PREEMPT, preemptor, List.of(), reason, both(allowing, weighing), List.of());
    }

    Decision waits(Queued queued, Finding finding, List<String> furtherRules) {
        return decision(
                queued.job,
                Action.WAIT,
                null,
                List.of(),
                finding.reason(),
                both(finding.rules(), furtherRules),
                queued.promotion);
    }

    Decision held(Queued queued, Holds.Holder holder, List<String> furtherRules) {
        Reason reason = new Reason(Reason.HELD, Wording.held(holder.job(), queued.prospects.plans()));
        return decision(
                queued.job,
                Action.WAIT,
                holder.job(),
                List.of(),
                reason,
                both(holder.rules(), furtherRules),
                queued.promotion);
    }

    Decision reject(JobState job, Finding finding) {
        return decision(
                job, Action.REJECT, null, List.of(), finding.reason(), both(finding.rules(), List.of()), List.of());
    }

    private Decision decision(
            JobState job,
            Action action,
            @Nullable JobState by,
            List<Placement> placements,
            @Nullable Reason reason,
            Set<String> rules,
            List<String> promotion) {
        Priority.Verdict own = priorities[job.index()];
        int priority = Objects.requireNonNull(job.queuePriority());
        rules.addAll(promotion);
        rules.addAll(own.rules());
        return new Decision(
                job.spec().id(),
                action,
                by == null ? null : by.spec().id(),
                priority,
                priority == own.priority() ? own.source() : "promoted",
                placements,
                reason,
                List.copyOf(rules));
    }

    private static Set<String> both(List<String> first, List<String> second) {
        Set<String> rules = new LinkedHashSet<>(first);
        rules.addAll(second);
        return rules;
    }
}
