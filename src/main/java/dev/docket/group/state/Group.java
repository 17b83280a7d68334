package dev.docket.group.state;

import dev.docket.api.GroupBody;
import dev.docket.api.JobStage;
import dev.docket.format.GroupBodies;
import dev.docket.format.GroupSettings;
import dev.docket.history.Change;
import dev.docket.model.JobSpec;
import dev.docket.model.NodeSpec;
import dev.docket.model.Past;
import dev.docket.model.Placement;
import dev.docket.model.PolicySpec;
import dev.docket.model.Snapshot;
import dev.docket.schedule.session.Event;
import dev.docket.store.GroupRow;
import dev.docket.store.Tally;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One server's copy of a group: its settings, nodes and unended jobs. For one thread at a time. */
public final class Group {
    public final String name;
    public final NavigableMap<String, NodeSpec> nodes = new TreeMap<>();

    /** In snapshot order. */
    public final Map<String, JobRecord> jobs = new LinkedHashMap<>();

    /** Those that are stopping, whole or in part. */
    public final Set<JobRecord> stopping = new LinkedHashSet<>();

    public final GroupSession session = new GroupSession();
    AwaitedJobs awaited = new AwaitedJobs(session);
    GroupUsage usage = new GroupUsage(this);

    public GroupRow row = new GroupRow();
    public UnsavedChanges unsaved = new UnsavedChanges();

    /** Null if there is no such group. */
    public @Nullable GroupSettings settings;

    /** Null before the first round. */
    public GroupBody.@Nullable Round lastRound;

    /** The jobs that run on each node, or have a place reserved there. */
    private final Map<String, Set<JobRecord>> byNode = new HashMap<>();

    /** In a mirror, what this copy's settings and its jobs' defaults were last made from. */
    List<Object> mirroredUnder = List.of();

    private int running;
    private long replicas;
    private long characters;

    public Group(String name) {
        this.name = name;
    }

    /** Throws {@link Denial} if there is no such group. */
    public GroupSettings settings() {
        if (settings == null) {
            throw Denial.noGroup(name);
        }
        return settings;
    }

    /** Throws {@link Denial} unless there is such a group. */
    public void requireExists() {
        var unused = settings();
    }

    public PolicySpec policy() {
        return settings().policy();
    }

    GroupBodies.Context context(Predicate<String> hasJob) {
        return new GroupBodies.Context(policy(), nodes, hasJob);
    }

    Snapshot snapshot(Instant now, Past past) {
        List<JobSpec> specs = new ArrayList<>(jobs.size());
        jobs.values().forEach(job -> specs.add(job.spec));
        return new Snapshot(now, policy(), List.copyOf(nodes.values()), specs, past.withDefaultsGiven(), List.of());
    }

    /** Whether the id belongs to an unended job, or to one that such a job comes after. */
    public boolean needs(String id) {
        return jobs.containsKey(id) || awaited.endOf(id).isPresent();
    }

    /** Those that run on the node or have a place reserved there, in snapshot order. */
    public List<JobRecord> jobsOn(String node) {
        return byNode.getOrDefault(node, Set.of()).stream()
                .sorted(Comparator.comparingLong(job -> job.snapshotPosition))
                .toList();
    }

    public Tally tally() {
        int evicted = (int)
                stopping.stream().filter(job -> job.stage == JobStage.STOPPING).count();
        return new Tally(jobs.size() - running - evicted, running, evicted, isFailing());
    }

    public boolean isFailing() {
        return lastRound != null && lastRound.failure() != null;
    }

    public long replicas() {
        return replicas;
    }

    /** Of its jobs and nodes as they were sent. */
    public long characters() {
        return characters;
    }

    /** Has it saved too. Null takes it out. */
    public void putNode(String nodeName, @Nullable NodeSpec node) {
        Optional.ofNullable(nodes.get(nodeName)).ifPresent(former -> unsaved.formerNodes.put(nodeName, former));
        setNode(nodeName, node);
        record(() -> node == null ? new Change.NodeRemoved(nodeName) : new Change.NodePut(StoredForm.NODE.write(node)));
        unsaved.nodes.add(nodeName);
        unsaved.removal |= node == null;
        unsaved.any = true;
    }

    /** Into memory alone. Null takes it out. */
    void setNode(String nodeName, @Nullable NodeSpec node) {
        session.apply(node == null ? new Event.NodeRemoved(nodeName) : new Event.NodePut(node));
        NodeSpec before = node == null ? nodes.remove(nodeName) : nodes.put(nodeName, node);
        characters += length(node) - length(before);
    }

    /** Into memory alone, in place of any job of its id. */
    void setJob(JobRecord job) {
        JobRecord before = jobs.get(job.id());
        if (before != null) {
            count(-1, before);
        }
        enter(job, before == null || before.snapshotPosition != job.snapshotPosition);
    }

    /** Takes a new job in, and has it saved. */
    void add(JobRecord job) {
        enter(job, true);

        toSave(job);
    }

    /** Edits a job that is in the group, and has it saved. A step in its life goes through {@link JobTransitions}. */
    public void change(JobRecord job, Consumer<JobRecord> edit) {
        move(job, edit);
        record(() -> new Change.Edited(StoredForm.JOB.write(job.spec)));
    }

    /** Has a change saved in the history, if the group keeps one. */
    public void record(Supplier<Change> change) {
        if (!HistoryRecorder.keptBy(this).isZero()) {
            unsaved.changes.add(change.get());
        }
    }

    /** Like {@link #change}, for a caller that records the change itself. */
    void move(JobRecord job, Consumer<JobRecord> edit) {
        long position = job.snapshotPosition;
        count(-1, job);
        edit.accept(job);
        enter(job, position != job.snapshotPosition);

        toSave(job);
    }

    public void clear() {
        session.outdated();
        awaited = new AwaitedJobs(session);
        usage = new GroupUsage(this);
        nodes.clear();
        jobs.clear();
        stopping.clear();
        byNode.clear();
        running = 0;
        replicas = 0;
        characters = 0;
    }

    private void toSave(JobRecord job) {
        unsaved.jobs.put(job.id(), job);
        unsaved.any = true;
    }

    private void enter(JobRecord job, boolean atTheEnd) {
        boolean left = (atTheEnd || job.stage.hasEnded()) && jobs.remove(job.id()) != null;
        if (!job.stage.hasEnded()) {
            if (jobs.put(job.id(), job) == null && !left) {
                awaited.arrived(job.spec);
            }
            count(1, job);
            session.apply(left ? new Event.JobRequeued(job.spec) : new Event.JobPut(job.spec));
        } else if (left) {
            session.apply(new Event.JobRemoved(job.id()));
            awaited.left(job.spec, job.end().orElseThrow());
        } else {
            awaited.passedThrough(job.end().orElseThrow());
        }
    }

    private void count(int times, JobRecord job) {
        running += job.stage == JobStage.RUNNING ? times : 0;
        replicas += (long) times * job.spec.replicas();
        characters += (long) times * (job.submitted.length() + tagCharacters(job.spec));
        if (job.stopBy != null && times > 0) {
            stopping.add(job);
        } else {
            stopping.remove(job);
        }
        index(times, job, job.placements());
        index(times, job, job.spec.reserved());
    }

    private void index(int times, JobRecord job, List<Placement> places) {
        for (Placement at : places) {
            if (times > 0) {
                byNode.computeIfAbsent(at.node(), unused -> new HashSet<>()).add(job);
            } else {
                byNode.computeIfPresent(
                        at.node(), (node, there) -> there.remove(job) && there.isEmpty() ? null : there);
            }
        }
    }

    /** Tags can grow after a job is sent. */
    private static int tagCharacters(JobSpec job) {
        return job.tags().isEmpty() ? 0 : job.tags().toString().length();
    }

    private static int length(@Nullable NodeSpec node) {
        return node == null ? 0 : StoredForm.NODE.write(node).length();
    }
}
