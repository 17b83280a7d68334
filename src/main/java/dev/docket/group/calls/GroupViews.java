package dev.docket.group.calls;

import dev.docket.api.GroupBody;
import dev.docket.api.GroupDecision;
import dev.docket.api.GroupJob;
import dev.docket.api.GroupNode;
import dev.docket.api.JobBody;
import dev.docket.api.JobStage;
import dev.docket.api.LeftOut;
import dev.docket.api.NodeBody;
import dev.docket.format.GroupBodies;
import dev.docket.group.state.Group;
import dev.docket.group.state.GroupTransaction;
import dev.docket.group.state.JobRecord;
import dev.docket.model.Decision;
import dev.docket.model.NodeSpec;
import dev.docket.store.JobRow;
import dev.docket.store.Tally;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A group, its nodes and its jobs as clients see them. */
final class GroupViews {
    /** Of the ended jobs, one page looks at no more, as the group's changes wait meanwhile. */
    private static final int MOST_SCANNED = 1_000;

    private final GroupTransaction transaction;
    private final Group group;

    GroupViews(GroupTransaction transaction) {
        this.transaction = transaction;
        this.group = transaction.group();
    }

    GroupBody group() {
        Tally tally = group.tally();
        var status = new GroupBody.Status(
                group.nodes.size(),
                tally.waiting(),
                tally.running(),
                tally.stopping(),
                group.row.lastSeq,
                group.lastRound,
                group.row.mirrorOf);
        return new GroupBody(group.name, group.settings().body(), status);
    }

    GroupNode node(NodeSpec node) {
        List<GroupNode.Replica> replicas = group.jobsOn(node.name()).stream()
                .flatMap(job -> job.placements().stream()
                        .filter(at -> at.node().equals(node.name()))
                        .map(at -> new GroupNode.Replica(job.id(), at.devices(), at.slot(), job.spec.tenant())))
                .toList();
        return new GroupNode(NodeBody.of(node), replicas);
    }

    GroupNode.Listing nodes() {
        group.requireExists();
        return new GroupNode.Listing(
                group.nodes.values().stream().map(this::node).toList());
    }

    GroupJob job(JobRecord job, List<String> noticed) {
        List<String> warnings = new ArrayList<>(noticed);
        if (group.isFailing()) {
            warnings.add("the group's rounds fail, so nothing is scheduled; its status says why");
        }
        return shown(job, LeftOut.ifEqual(warnings, List.of()));
    }

    /** {@code after} counts the places that are skipped. */
    GroupJob.QueuePage queue(JobFilter filter, long after, int limit) {
        group.requireExists();
        List<JobRecord> waiting = Stream.concat(
                        group.session.queue(transaction).stream().map(group.jobs::get), group.jobs.values().stream())
                .filter(job -> job != null && job.stage == JobStage.WAITING && filter.matches(job))
                .distinct()
                .toList();
        List<GroupJob> page = waiting.stream()
                .skip(after)
                .limit(limit)
                .map(job -> shown(job, null))
                .toList();
        return new GroupJob.QueuePage(page, after + limit < waiting.size() ? after + limit : null, waiting.size());
    }

    GroupJob.Page jobs(JobFilter filter, long after, int limit) {
        group.requireExists();
        int most = filter.tags().isEmpty() ? limit + 1 : MOST_SCANNED;
        List<JobRow> ended = endedJobs(filter, after, most);
        long lookedUpTo =
                ended.size() < most ? Long.MAX_VALUE : ended.get(most - 1).submittedPosition();
        List<JobRecord> found = Stream.concat(
                        group.jobs.values().stream(),
                        ended.stream()
                                .filter(row -> !group.jobs.containsKey(row.id()))
                                .map(JobRecord::of))
                .filter(job ->
                        job.submittedPosition > after && job.submittedPosition <= lookedUpTo && filter.matches(job))
                .sorted(Comparator.comparingLong(job -> job.submittedPosition))
                .toList();
        long next = found.size() > limit ? found.get(limit - 1).submittedPosition : lookedUpTo;
        return new GroupJob.Page(
                found.stream().limit(limit).map(job -> shown(job, null)).toList(),
                LeftOut.ifEqual(next, Long.MAX_VALUE));
    }

    private List<JobRow> endedJobs(JobFilter filter, long after, int most) {
        List<String> states = Stream.of(JobStage.values())
                .filter(stage -> stage.hasEnded() && filter.wants(stage))
                .map(JobStage::word)
                .toList();
        boolean noSuchTenant = filter.tenant() != null
                && GroupBodies.faultOfName(filter.tenant()).isPresent();
        return states.isEmpty() || filter.node() != null || noSuchTenant
                ? List.of()
                : transaction
                        .tables()
                        .jobsAfter(
                                after,
                                states,
                                filter.tenant(),
                                filter.kind() == null ? null : filter.kind().word(),
                                most);
    }

    private GroupJob shown(JobRecord job, @Nullable List<String> warnings) {
        Integer priority = job.stage.hasEnded()
                ? null
                : group.session.priorityOf(transaction, job.id()).orElse(null);
        Decision wait = job.stage == JobStage.WAITING
                ? group.session.waitOf(transaction, job.id()).orElse(null)
                : null;
        GroupDecision decision = wait == null ? job.decision : GroupDecision.of(wait);
        return new GroupJob(
                JobBody.of(job.spec),
                job.stage,
                priority,
                decision,
                job.runs(),
                job.stopBy,
                job.endedAt,
                job.outcome,
                warnings);
    }
}
