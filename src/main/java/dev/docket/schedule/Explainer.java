package dev.docket.schedule;

import dev.docket.inquiry.JobState;
import dev.docket.inquiry.Verdict;
import dev.docket.model.Answer;
import dev.docket.model.BadInput;
import dev.docket.model.Decision;
import dev.docket.model.Decision.Action;
import dev.docket.model.Explanation;
import dev.docket.model.JobSpec;
import dev.docket.model.Problem;
import dev.docket.model.Snapshot;
import dev.docket.model.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Explains one job by watching a real round. */
final class Explainer implements Round.Witness {
    private final Snapshot snapshot;

    private final int index;
    private final Workings workings;
    private Explanation.@Nullable Turn turn;

    /** Whether it was waiting for victims at that turn already. */
    private boolean awaited;

    private List<Plan> plans = List.of();
    private List<String> promotion = List.of();

    Explainer(Snapshot snapshot, Rules rules, String job) {
        this.snapshot = snapshot;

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
        Answer answer = round.decide(revision);
        List<Decision> decisions = answer.decisionsOn(snapshot.jobs().get(index).id());
        JobState job = workings.books().cluster.job(index);
        Verdict.Priority priority = round.roster.priorityOf(job);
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
                last == null || last.action() != Action.WAIT
                        ? List.of()
                        : new Remedies(snapshot, workings, job).find(answer, last, plans));
    }

    @Override
    public void turnComes(Queued queued, int ahead, Holds holds) {
        // Once its victims have begun to stop, later turns would no longer show why they were chosen.
        if (queued.job.index() == index && (turn == null || awaited || !queued.awaitsVictims)) {
            turn = new TurnReport(workings, queued, holds).describe(ahead);
            awaited = queued.awaitsVictims;
            plans = queued.prospects.plans();
            promotion = queued.promotion;
        }
    }

    /** Surplus replicas, a guarantee or backfill can take a job to another place than the one that ranks best. */
    @Override
    public void starts(JobState job, Placer.Placed placed) {
        if (job.index() == index) {
            turn = TurnReport.ledBy(placed.choices().get(0), Objects.requireNonNull(turn));
        }
    }
}
