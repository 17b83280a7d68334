package dev.docket.group.state;

import dev.docket.model.NodeSpec;
import dev.docket.schedule.Scheduler;
import dev.docket.state.UsageLog;
import dev.docket.store.EndedRow;
import dev.docket.store.GroupTables;
import dev.docket.store.LogRow;
import dev.docket.store.Sql;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A group as it was at one instant, on which a change can be made by the usual code and then thrown away. Taking it is
 * quick, and the work of setting it up is left to the thread that uses it.
 */
public final class GroupFork {
    private final Group group;
    private final Scheduler scheduler;
    private final Instant now;
    private final List<NodeSpec> nodes;
    private final List<JobRecord> jobs;
    private final List<EndedRow> awaited;
    private final List<UsageLog.Day> usage;
    private final long lastPosition;

    /** For the group's own thread. The group need not exist. */
    public GroupFork(GroupTransaction original) {
        Group source = original.group();
        scheduler = original.scheduler();
        now = original.now();
        nodes = List.copyOf(source.nodes.values());
        jobs = source.jobs.values().stream().map(GroupFork::copyOf).toList();
        awaited = List.copyOf(source.awaited.ended().values());
        usage = source.usage.log.daysAt(now);
        lastPosition = source.row.lastPosition;
        group = new Group(source.name);
        group.settings = source.settings;
        group.lastRound = source.lastRound;
        group.row.mirrorOf = source.row.mirrorOf;
        group.row.lastPosition = lastPosition;
        group.row.lastSeq = source.row.lastSeq;
        group.row.lastEnded = source.row.lastEnded;
    }

    /** Comes once, before the {@link #transaction}. */
    public void setUp() {
        nodes.forEach(node -> group.setNode(node.name(), node));
        jobs.forEach(group::setJob);
        Map<String, EndedRow> ended = awaited.stream().collect(Collectors.toMap(EndedRow::id, end -> end));
        group.awaited.lookUp(id -> Optional.ofNullable(ended.get(id)));
        usage.forEach(group.usage.log::restore);
    }

    /** The fork looks up ended jobs in the tables, and is never saved. */
    public GroupTransaction transaction(Sql sql) {
        return new GroupTransaction(group, new GroupTables(sql, group.name), scheduler, now);
    }

    /** What the changes to the fork would have added to the group's log. */
    public List<LogRow> log() {
        return List.copyOf(group.unsaved.log);
    }

    /** Whether the job was submitted to the fork, and not to the group before. */
    public boolean hasAdded(String id) {
        JobRecord job = group.unsaved.jobs.get(id);
        return job != null && job.submittedPosition > lastPosition;
    }

    private static JobRecord copyOf(JobRecord job) {
        JobRecord copy = new JobRecord(job.spec, job.submitted, job.submittedPosition);
        copy.snapshotPosition = job.snapshotPosition;
        copy.stage = job.stage;
        copy.decision = job.decision;
        copy.stopBy = job.stopBy;
        copy.payloadSeq = job.payloadSeq;
        return copy;
    }
}
