package dev.docket.history.trends;

import dev.docket.history.Change;
import dev.docket.history.Checkpoint;
import dev.docket.history.Commit;
import dev.docket.history.PastGroup;
import dev.docket.history.trends.Activity.Measure;
import dev.docket.model.BadInput;
import dev.docket.model.BadRules;
import dev.docket.model.DeviceType;
import dev.docket.model.Dimension;
import dev.docket.model.JobSpec;
import dev.docket.model.NodeSpec;
import dev.docket.model.Placement;
import dev.docket.model.PolicySpec;
import dev.docket.model.Resources;
import dev.docket.model.Snapshot;
import dev.docket.model.Transition;
import dev.docket.schedule.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Goes through a segment of a history, and notes what its nodes offer and what its jobs hold and wait for. */
final class ActivityReader implements PastGroup.Listener {
    /** A job as it has been counted. {@code queuedAt} is null while it runs. */
    private record Counted(String tenant, @Nullable Long queuedAt, Map<Dimension, Double> held) {}

    private record Slice(DeviceType type, long memory, String template) {}

    private final Activity activity = new Activity();
    private final PastGroup past;
    private final Scheduler rules;
    private final Map<String, NodeSpec> nodes = new HashMap<>();
    private final Map<String, Counted> jobs = new HashMap<>();
    private final Map<String, String> tenants = new HashMap<>();
    private final Map<Slice, Double> sliceSizes = new HashMap<>();

    /** How many jobs wait since each time, by tenant, and under null for the whole group. */
    private final Map<@Nullable String, NavigableMap<Long, Integer>> queues = new HashMap<>();

    private Instant now;

    ActivityReader(Checkpoint start, Scheduler rules) {
        this.past = new PastGroup(start);
        this.rules = rules;
        this.now = start.at();
    }

    Activity read(List<Commit> commits) {
        Snapshot first = past.snapshot(now);
        policyPut(first.policy());
        first.nodes().forEach(node -> nodePut(node.name(), node));
        first.jobs().forEach(job -> put(job.id(), job));
        for (Commit commit : commits) {
            now = commit.time();
            past.apply(commit.changes(), now, this);
            past.apply(commit.decided(), now, this);
        }
        return activity;
    }

    @Override
    public void policyPut(PolicySpec policy) {
        activity.quotas.put(now.toEpochMilli(), policy.sharing().quotas());
    }

    @Override
    public void nodePut(String name, @Nullable NodeSpec node) {
        NodeSpec before = node == null ? nodes.remove(name) : nodes.put(name, node);
        if (before != null) {
            count(before, -1);
        }
        if (node != null) {
            count(node, 1);
        }
    }

    @Override
    public void submitted(JobSpec job, Change.Submitted change) {
        put(job.id(), job);
    }

    @Override
    public void edited(JobSpec before, JobSpec after) {
        put(after.id(), after);
    }

    @Override
    public void moved(Transition transition, Change.Step step) {
        JobSpec job = transition.before();
        if (transition.starts()) {
            long waited = Math.max(0, Duration.between(job.queuedAt(), now).toMillis());
            activity.starts.add(new Activity.Start(now.toEpochMilli(), waited, tenantOf(job)));
        }
        put(step.id(), transition.after());
    }

    private void count(NodeSpec node, int times) {
        int usable = node.unschedulable() ? 0 : times;
        Map.of(Dimension.CPU, node.milliCpu(), Dimension.MEMORY, node.memory()).forEach((dimension, amount) -> {
            if (amount == NodeSpec.UNLIMITED) {
                add(Measure.UNLIMITED, dimension, null, times);
            } else {
                add(Measure.TOTAL, dimension, null, (double) times * amount);
                add(Measure.USABLE, dimension, null, (double) usable * amount);
            }
        });
        for (NodeSpec.Devices some : node.devices()) {
            int healthy = some.count() - some.unhealthy().size();
            for (Dimension dimension : List.of(Dimension.DEVICES, Dimension.of(some.type()))) {
                add(Measure.TOTAL, dimension, null, (double) times * some.count() * Resources.MILLI);
                add(Measure.USABLE, dimension, null, (double) usable * healthy * Resources.MILLI);
            }
        }
    }

    /** {@code job} is null once it has left. */
    private void put(String id, @Nullable JobSpec job) {
        Counted before = jobs.remove(id);
        if (before != null) {
            count(before, -1);
        }
        if (job != null) {
            var after = new Counted(
                    tenantOf(job), job.running() == null ? job.queuedAt().toEpochMilli() : null, heldBy(job));
            jobs.put(id, after);
            count(after, 1);
        }
    }

    private void count(Counted job, int times) {
        count(job, times, job.tenant());
        count(job, times, null);
    }

    private void count(Counted job, int times, @Nullable String tenant) {
        job.held().forEach((dimension, amount) -> add(Measure.HELD, dimension, tenant, times * amount));
        if (job.queuedAt() != null) {
            add(Measure.WAITING, null, tenant, times);
            NavigableMap<Long, Integer> queue = queues.computeIfAbsent(tenant, unused -> new TreeMap<>());
            queue.merge(job.queuedAt(), times, Integer::sum);
            queue.remove(job.queuedAt(), 0);
            activity.stepsOf(Measure.QUEUED_SINCE, null, tenant)
                    .set(
                            now.toEpochMilli(),
                            queue.isEmpty() ? 0 : queue.firstKey().doubleValue());
        }
    }

    private Map<Dimension, Double> heldBy(JobSpec job) {
        if (job.running() == null) {
            return Map.of();
        }
        Map<Dimension, Double> held = new HashMap<>();
        for (Placement at : job.running().placements()) {
            Resources asked = job.roleOf(at).resources();
            held.merge(Dimension.CPU, (double) asked.milliCpu(), Double::sum);
            held.merge(Dimension.MEMORY, (double) asked.memory(), Double::sum);
            NodeSpec node = nodes.get(at.node());
            NodeSpec.Devices devices = node == null ? null : node.entryOf(at);
            if (asked.wantsDevices() && node != null && devices != null) {
                double amount = asked.virtual() == null
                        ? asked.milliDevicesAt(at, node)
                        : sliceSizes.computeIfAbsent(
                                new Slice(devices.type(), devices.memory(), asked.virtual()),
                                unused -> sizeOfSlice(job, at, node));
                held.merge(Dimension.DEVICES, amount, Double::sum);
                held.merge(Dimension.of(devices.type()), amount, Double::sum);
            }
        }
        return held;
    }

    /** The thousandths of a device that the replica gets when the rules book it by itself. It counts as whole if they fail. */
    private double sizeOfSlice(JobSpec job, Placement at, NodeSpec node) {
        JobSpec alone = JobSpec.builder(job.id(), now)
                .roles(List.of(new JobSpec.Role(at.role(), 1, job.roleOf(at).resources())))
                .running(new JobSpec.Running(now, List.of(at)))
                .build();
        try {
            return rules
                    .overview(new Snapshot(now, past.settings().policy(), List.of(node), List.of(alone), List.of()))
                    .nodes()
                    .get(0)
                    .replicas()
                    .stream()
                    .mapToDouble(replica -> Math.rint(replica.share() * Resources.MILLI))
                    .findFirst()
                    .orElse(Resources.MILLI);
        } catch (BadRules | BadInput fault) {
            return Resources.MILLI;
        }
    }

    private void add(Measure measure, @Nullable Dimension dimension, @Nullable String tenant, double amount) {
        if (amount != 0) {
            activity.stepsOf(measure, dimension, tenant).add(now.toEpochMilli(), amount);
        }
    }

    /** One string for each tenant, since every start keeps it. */
    private String tenantOf(JobSpec job) {
        return tenants.computeIfAbsent(Objects.requireNonNullElse(job.tenant(), Activity.NO_TENANT), name -> name);
    }
}
