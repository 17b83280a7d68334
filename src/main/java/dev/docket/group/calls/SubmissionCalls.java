package dev.docket.group.calls;

import dev.docket.api.GroupJob;
import dev.docket.document.Input;
import dev.docket.format.GroupBodies;
import dev.docket.format.JobLists;
import dev.docket.group.state.Denial;
import dev.docket.group.state.GroupLimits;
import dev.docket.group.state.GroupTransaction;
import dev.docket.group.state.IdempotencyKey;
import dev.docket.group.state.JobRecord;
import dev.docket.model.Grant;
import dev.docket.model.Printable;
import dev.docket.model.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Submits what a client has sent, be it one job or a list. Answers fail as those of {@link GroupCalls} do. */
public record SubmissionCalls(GroupCalls group, boolean onHold) {
    private static final int MOST_NAMED = 5;

    public SubmissionCalls(GroupCalls group) {
        this(group, false);
    }

    /** Answers with a {@link GroupJob}, or for a list with a {@link GroupJob.Listing}. */
    public CompletableFuture<GroupCalls.Reply<Record>> submit(Grant caller, @Nullable IdempotencyKey key, Input body) {
        return submit(caller, key, body, /* asList= */ false);
    }

    /** A single job counts as a list of one. */
    public CompletableFuture<GroupCalls.Reply<Record>> submitList(
            Grant caller, @Nullable IdempotencyKey key, Input body) {
        return submit(caller, key, body, /* asList= */ true);
    }

    private CompletableFuture<GroupCalls.Reply<Record>> submit(
            Grant caller, @Nullable IdempotencyKey key, Input body, boolean asList) {
        GroupLimits.requireSmallList(body.bytes().length);
        return group.call(GroupCall.Purpose.PROPOSES, transaction -> {
            List<String> earlierIds = key == null ? List.of() : key.idsIn(transaction);
            JobLists.Sent read = JobLists.read(body, transaction.context(), earlierIds);
            JobLists.Sent sent = onHold ? read.onHold() : read;
            if (!sent.isList()) {
                GroupLimits.requireSmall(body.bytes().length);
            }
            Rejections rejections = sent.isList() || asList ? rejectionsOf(sent) : null;
            List<Submissions.Taken> taken = earlierIds.isEmpty()
                    ? Submissions.submit(transaction, caller, sent.jobs(), rejections)
                    : repeat(transaction, caller, sent, earlierIds);
            if (key != null && earlierIds.isEmpty()) {
                key.remember(transaction, sent.ids());
            }
            return () -> {
                if (rejections != null) {
                    rejections.takeBackIfAny(taken.stream()
                            .filter(Submissions.Taken::created)
                            .map(Submissions.Taken::job)
                            .toList());
                }
                List<GroupJob> jobs = IntStream.range(0, taken.size())
                        .mapToObj(i -> WithPayloads.job(
                                transaction,
                                taken.get(i).job(),
                                Submissions.warnings(caller, sent.jobs().get(i))))
                        .toList();
                return new GroupCalls.Reply<>(
                        sent.isList() || asList ? new GroupJob.Listing(jobs) : jobs.get(0),
                        taken.stream().anyMatch(Submissions.Taken::created));
            };
        });
    }

    /** For a key that has been used. It never submits anything. */
    private static List<Submissions.Taken> repeat(
            GroupTransaction transaction, Grant caller, JobLists.Sent sent, List<String> earlierIds) {
        var otherBody = new Denial(
                Denial.Cause.CONFLICT,
                "This Idempotency-Key was used with another body, which submitted %s. Choose a new key."
                        .formatted(Text.some(earlierIds, MOST_NAMED)));
        if (!sent.ids().equals(earlierIds)) {
            throw otherBody;
        }
        List<Submissions.Taken> taken = new ArrayList<>();
        for (GroupBodies.Submission item : sent.jobs()) {
            String id = item.job().id();
            JobRecord known = transaction
                    .findJob(id)
                    .orElseThrow(() -> new Denial(
                            Denial.Cause.GONE,
                            "This Idempotency-Key has submitted job %s already, which has ended and is no longer kept."
                                    .formatted(Printable.quoted(id))));
            if (!Submissions.isRepeat(transaction, caller, known, item.job())) {
                throw otherBody;
            }
            taken.add(new Submissions.Taken(known, false));
        }
        return taken;
    }

    private static Rejections rejectionsOf(JobLists.Sent sent) {
        Map<String, String> places =
                sent.jobs().stream().collect(Collectors.toMap(item -> item.job().id(), GroupBodies.Submission::place));
        return new Rejections(
                "Nothing is submitted", id -> sent.isList() ? Objects.requireNonNull(places.get(id)) : "the job");
    }
}
