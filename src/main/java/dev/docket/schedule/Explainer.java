package dev.docket.schedule;

import dev.docket.facts.Priority;
import dev.docket.inquiry.JobState;
import dev.docket.model.Answer;
import dev.docket.model.BadInput;
import dev.docket.model.Decision;
import dev.docket.model.Decision.Action;
import dev.docket.model.Explanation;
import dev.docket.model.JobSpec;
import dev.docket.model.PriorityScale;
import dev.docket.model.Problem;
import dev.docket.model.Reason;
import dev.docket.model.Snapshot;
import dev.docket.model.Spelling;
import dev.docket.model.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Explains one job by watching a real round, and by running more rounds to see what would change its lot. */
final class Explainer implements Round.Witness {
    private static final int MOST_NAMED = 8;

    private final Snapshot snapshot;
    private final Rules rules;
    private final int index;
    private final Workings workings;
    private Explanation.@Nullable Turn turn;
    private List<Plan> plans = List.of();
    private List<String> promotion = List.of();

    Explainer(Snapshot snapshot, Rules rules, String job) {
        this.snapshot = snapshot;
        this.rules = rules;
        List<String> ids = snapshot.jobs().stream().map(JobSpec::id).toList();
        this.index = ids.indexOf(job);
        if (index < 0) {
            throw new BadInput(
                    List.of(Problem.at("jobs", "there is no job \"" + job + "\"" + Spelling.hint(job, ids))));
        }
        this.workings = Workings.of(snapshot, rules);
    }

    Explanation explain(String revision) {
        Round round = new Round(snapshot, workings, this);
        List<Decision> decisions = own(round.decide(revision));
        JobState job = workings.books().cluster.job(index);
        Priority.Verdict priority = round.priorityOf(job);
        Decision last = decisions.isEmpty() ? null : decisions.get(decisions.size() - 1);
        List<String> priorityRules = new ArrayList<>(priority.rules());
        priorityRules.addAll(promotion);
        return new Explanation(
                revision,
                job.spec().id(),
                decisions,
                new Explanation.Priority(
                        priority.priority(),
                        priority.source(),
                        last == null ? priority.priority() : last.priority(),
                        priorityRules),
                turn,
                last == null || last.action() != Action.WAIT ? List.of() : remedies(job, last));
    }

    @Override
    public void turnComes(Queued queued, int ahead, Holds holds) {
        if (queued.job.index() == index) {
            turn = new TurnReport(workings, queued, holds).describe(ahead);
            plans = queued.prospects.plans();
            promotion = queued.promotion;
        }
    }

    private List<String> remedies(JobState job, Decision wait) {
        Reason reason = Objects.requireNonNull(wait.reason());
        if (plans.isEmpty()) {
            return List.of("with other nodes or a smaller request only: " + reason.message());
        }
        List<String> remedies = new ArrayList<>();
        boolean fits = workings.placer().fitsAny(job, plans, List.of());
        if (wait.by() != null) {
            remedies.add("once " + wait.by() + " and any other holder have started or left"
                    + (fits ? "; it fits now" : ", and there is room"));
        } else if (fits && !Set.of(Reason.NO_ROOM, Reason.FRAGMENTED).contains(reason.code())) {
            remedies.add("once this no longer holds: " + reason.message());
        }
        if (!fits) {
            List<String> inTheWay = Preemption.ofAnyJob(workings.placer(), rules).victimsFor(job, plans).stream()
                    .map(victim -> snapshot.jobs().get(victim.job()).id())
                    .toList();
            if (!inTheWay.isEmpty()) {
                remedies.add("it fits once " + Text.some(inTheWay, MOST_NAMED)
                        + (inTheWay.size() == 1 ? " has" : " have") + " ended");
            }
        }
        withHigherPriority(job).ifPresent(remedies::add);
        return remedies;
    }

    private Optional<String> withHigherPriority(JobState job) {
        PriorityScale scale = job.scale();
        int tried = Objects.requireNonNull(job.priority());
        while (scale.raise(tried, 1) != tried) {
            tried = scale.raise(tried, 1);
            int priority = tried;
            Answer answer = new Round(snapshot, Workings.of(snapshot, rules), new Round.Witness() {
                        @Override
                        public int priority(JobState each, int settled) {
                            return each.index() == index ? priority : settled;
                        }
                    })
                    .decide("");
            List<Decision> own = own(answer);
            if (own.isEmpty() || own.get(own.size() - 1).action() == Action.START) {
                List<String> victims = answer.decisions().stream()
                        .filter(decision -> decision.action() == Action.PREEMPT
                                && job.spec().id().equals(decision.by()))
                        .map(Decision::job)
                        .toList();
                return Optional.of("at " + Wording.priority(scale, priority)
                        + (own.isEmpty() ? " it would keep running" : " it starts now")
                        + (victims.isEmpty() ? "" : ", evicting " + Text.some(victims, MOST_NAMED)));
            }
        }
        return Optional.empty();
    }

    private List<Decision> own(Answer answer) {
        String id = snapshot.jobs().get(index).id();
        return answer.decisions().stream()
                .filter(decision -> decision.job().equals(id))
                .toList();
    }
}
