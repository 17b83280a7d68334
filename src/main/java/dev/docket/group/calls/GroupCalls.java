package dev.docket.group.calls;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.api.GroupBody;
import dev.docket.api.GroupJob;
import dev.docket.api.GroupNode;
import dev.docket.api.LogPage;
import dev.docket.format.GroupBodies;
import dev.docket.format.GroupBodies.Context;
import dev.docket.format.GroupBodies.Submission;
import dev.docket.format.GroupSettings;
import dev.docket.group.calls.GroupCall.Purpose;
import dev.docket.group.state.Denial;
import dev.docket.group.state.GroupTransaction;
import dev.docket.group.state.JobRecord;
import dev.docket.model.BadInput;
import dev.docket.model.BadRules;
import dev.docket.model.Grant;
import dev.docket.model.JobSpec;
import dev.docket.model.NodeSpec;
import dev.docket.model.Printable;
import dev.docket.model.Snapshot;
import dev.docket.schedule.Scheduler;
import dev.docket.store.Unavailable;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What clients can ask of one group. An answer fails with {@link Denial}, {@link BadInput}, {@link BadRules} or {@link Unavailable}.
 *
 * <p>A value that depends on the group as it stands is given as a function, which runs when the call's turn comes.
 */
public final class GroupCalls {
    /** What a call has put, and whether it is new. */
    public record Reply<T>(T value, boolean created) {}

    /**
     * The group at one instant, to be worked on without holding it up.
     *
     * @param policy its policy document
     */
    public record Copy(Snapshot snapshot, JsonNode policy, Scheduler scheduler) {}

    private final String name;
    private final Consumer<GroupCall<?>> queue;
    private final LogFollowers followers;

    public GroupCalls(String name, Consumer<GroupCall<?>> queue, LogFollowers followers) {
        this.name = name;
        this.queue = queue;
        this.followers = followers;
    }

    /** {@code change} is given the present settings, or null if the group is new. */
    public CompletableFuture<Reply<GroupBody>> put(Function<@Nullable GroupSettings, GroupSettings> change) {
        return call(Purpose.SETS_POLICY, transaction -> {
            boolean created = GroupChanges.put(transaction, change.apply(transaction.group().settings));
            return () -> new Reply<>(new GroupViews(transaction).group(), created);
        });
    }

    public CompletableFuture<Boolean> delete(boolean force) {
        return call(Purpose.REMOVES, transaction -> {
            GroupChanges.delete(transaction, force);
            return () -> true;
        });
    }

    public CompletableFuture<Reply<GroupNode>> putNode(Supplier<NodeSpec> node) {
        return changeNode(transaction -> node.get());
    }

    public CompletableFuture<Reply<GroupNode>> patchNode(String node, UnaryOperator<NodeSpec> change) {
        return changeNode(transaction -> change.apply(transaction.node(node)));
    }

    public CompletableFuture<Boolean> deleteNode(String node) {
        return call(Purpose.REPORTS, transaction -> {
            NodeChanges.delete(transaction, node);
            return () -> true;
        });
    }

    public CompletableFuture<Reply<GroupJob>> submit(Grant caller, Function<Context, Submission> job) {
        return call(Purpose.PROPOSES, transaction -> {
            Submission sent = job.apply(transaction.context());
            Submissions.Taken taken =
                    Submissions.submit(transaction, caller, List.of(sent)).get(0);
            return () -> new Reply<>(
                    WithPayloads.job(transaction, taken.job(), Submissions.warnings(caller, sent)), taken.created());
        });
    }

    public CompletableFuture<GroupJob> patch(Grant caller, String id, UnaryOperator<JobSpec> change) {
        return changeJob(Purpose.PROPOSES, transaction -> JobChanges.patch(transaction, caller, id, change));
    }

    /** {@code run} is null for whichever run is the last. */
    public CompletableFuture<GroupJob> finish(
            Grant caller, String id, @Nullable Long run, Supplier<GroupBodies.Report> body) {
        return call(Purpose.REPORTS, transaction -> {
            GroupBodies.Report report = body.get();
            JobRecord job = JobChanges.finish(transaction, caller, id, run, report);
            return () -> WithPayloads.job(transaction, job, report.warnings());
        });
    }

    public CompletableFuture<GroupJob> exited(Grant caller, String id, long run, GroupBodies.Report report) {
        return call(Purpose.REPORTS, transaction -> {
            JobRecord job = JobChanges.exited(transaction, caller, id, run, report);
            return () -> WithPayloads.job(transaction, job, report.warnings());
        });
    }

    public CompletableFuture<GroupJob> cancel(Grant caller, String id) {
        return changeJob(Purpose.REPORTS, transaction -> JobChanges.cancel(transaction, caller, id));
    }

    /** {@code run} is null for whichever run is stopping. */
    public CompletableFuture<GroupJob> stopped(Grant caller, String id, @Nullable Long run) {
        return changeJob(Purpose.REPORTS, transaction -> JobChanges.stopped(transaction, caller, id, run));
    }

    /** {@code replicas} is how many the job still runs, or null for as many as it should. */
    public CompletableFuture<GroupJob> shrunk(Grant caller, String id, @Nullable Long replicas) {
        return changeJob(Purpose.REPORTS, transaction -> JobChanges.shrunk(transaction, caller, id, replicas));
    }

    public CompletableFuture<GroupBody> get() {
        return read(transaction -> new GroupViews(transaction).group());
    }

    public CompletableFuture<GroupNode.Listing> nodes() {
        return read(transaction -> new GroupViews(transaction).nodes());
    }

    public CompletableFuture<GroupNode> node(String node) {
        return read(transaction -> new GroupViews(transaction).node(transaction.node(node)));
    }

    public CompletableFuture<GroupJob> job(String id) {
        return job(id, tenant -> true);
    }

    public CompletableFuture<GroupJob> job(String id, Predicate<@Nullable String> seesTenant) {
        return read(transaction -> WithPayloads.job(transaction, transaction.job(id, seesTenant), List.of()));
    }

    public CompletableFuture<GroupJob.Page> jobs(JobFilter filter, long after, int limit) {
        return read(transaction ->
                WithPayloads.jobs(transaction, limit, most -> new GroupViews(transaction).jobs(filter, after, most)));
    }

    public CompletableFuture<GroupJob.QueuePage> queue(JobFilter filter, long after, int limit) {
        return read(transaction ->
                WithPayloads.queue(transaction, limit, most -> new GroupViews(transaction).queue(filter, after, most)));
    }

    public CompletableFuture<LogPage> log(long after, LogFilter filter, int limit) {
        return read(transaction ->
                WithPayloads.log(transaction, limit, most -> new LogReader(transaction).page(after, filter, most)));
    }

    /** Completes when the log may have grown past {@code seen}, and at least every 15 s; with false if the server is stopping. */
    public CompletableFuture<Boolean> awaitLog(long seen) {
        return followers.await(name, seen);
    }

    public CompletableFuture<Copy> copy() {
        return read(transaction -> copy(transaction, transaction.snapshotToExport()));
    }

    /** Fails unless the job is in the copy. */
    public CompletableFuture<Copy> copyToExplain(String id, Predicate<@Nullable String> seesTenant) {
        return read(transaction -> {
            JobRecord job = transaction.job(id, seesTenant);
            if (job.stage.hasEnded()) {
                throw new Denial(
                        Denial.Cause.CONFLICT,
                        "Job %s is %s already. To explain a past decision, give its seq or a time."
                                .formatted(Printable.quoted(id), job.stage.word()));
            }
            return copy(transaction, transaction.snapshot());
        });
    }

    private static Copy copy(GroupTransaction transaction, Snapshot snapshot) {
        return new Copy(snapshot, transaction.group().settings().document(), transaction.scheduler());
    }

    private CompletableFuture<Reply<GroupNode>> changeNode(Function<GroupTransaction, NodeSpec> change) {
        return call(Purpose.REPORTS, transaction -> {
            transaction.group().requireExists();
            NodeSpec node = change.apply(transaction);
            boolean created = NodeChanges.put(transaction, node);
            return () -> new Reply<>(new GroupViews(transaction).node(node), created);
        });
    }

    private CompletableFuture<GroupJob> changeJob(Purpose purpose, Function<GroupTransaction, JobRecord> change) {
        return call(purpose, transaction -> {
            JobRecord job = change.apply(transaction);
            return () -> WithPayloads.job(transaction, job, List.of());
        });
    }

    <T> CompletableFuture<T> read(Function<GroupTransaction, T> view) {
        return call(Purpose.READS, transaction -> () -> view.apply(transaction));
    }

    <T> CompletableFuture<T> call(Purpose purpose, Function<GroupTransaction, Supplier<T>> work) {
        GroupCall<T> call = new GroupCall<>(purpose, work);
        queue.accept(call);
        return call.answer;
    }
}
