package dev.docket.group.calls;

import dev.docket.api.JobStage;
import dev.docket.group.state.Denial;
import dev.docket.group.state.GroupTransaction;
import dev.docket.group.state.JobRecord;
import dev.docket.model.Decision;
import dev.docket.model.JobSpec;
import dev.docket.model.Snapshot;
import dev.docket.model.Text;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Refuses a call whose jobs the rules reject, so that nothing of it is kept.
 *
 * @param lead how the refusal begins
 * @param naming what the refusal calls the job with an id
 */
record Rejections(String lead, UnaryOperator<String> naming) {
    private static final int MOST_NAMED = 5;

    /**
     * For jobs that are about to arrive. Most rejections show when the jobs are decided by themselves, and a trial round then
     * confirms them. That costs far less than {@link #takeBackIfAny}, after which the group is read again.
     */
    void refuseIfForeseen(GroupTransaction transaction, List<JobSpec> arriving) {
        if (Permissions.alone(transaction, arriving).stream().noneMatch(Rejections::rejects)) {
            return;
        }
        Snapshot now = transaction.snapshot();
        List<JobSpec> jobs =
                Stream.concat(now.jobs().stream(), arriving.stream()).toList();
        Snapshot trial = now.toBuilder()
                .jobs(jobs)
                .past(transaction.pastOf(jobs).withDefaultsGiven())
                .build();
        List<String> rejected = transaction.scheduler().decide(trial).decisions().stream()
                .filter(decision ->
                        rejects(decision) && !transaction.group().jobs.containsKey(decision.job()))
                .map(decision -> describe(
                        decision.job(),
                        Objects.requireNonNull(decision.reason()).message()))
                .toList();
        if (!rejected.isEmpty()) {
            throw refusal(rejected);
        }
    }

    /** For after the round, since a rule may reject a job for anything that the group holds. */
    void takeBackIfAny(List<JobRecord> arrived) {
        // The first to be rejected are the causes, and those that come after them follow.
        List<String> rejected = arrived.stream()
                .filter(job -> job.stage == JobStage.REJECTED)
                .sorted(Comparator.comparingLong(JobRecord::placeAmongTheEnded))
                .map(job -> describe(job.id(), job.lastReason()))
                .toList();
        if (!rejected.isEmpty()) {
            throw new GroupCall.TakenBack(refusal(rejected));
        }
    }

    private static boolean rejects(Decision decision) {
        return decision.action() == Decision.Action.REJECT;
    }

    private String describe(String id, String reason) {
        return naming.apply(id) + " (" + reason + ")";
    }

    private Denial refusal(List<String> rejected) {
        return new Denial(
                Denial.Cause.UNDECIDABLE, lead + ", since the rules reject " + Text.some(rejected, MOST_NAMED) + ".");
    }
}
