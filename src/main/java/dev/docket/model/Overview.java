package dev.docket.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A cluster at a glance: what runs where, and who waits in which lanes.
 *
 * @param nodes by name
 * @param running in snapshot order
 * @param queue in queue order
 */
public record Overview(
        String revision,
        List<Node> nodes,
        List<Running> running,
        List<Waiting> queue,
        List<QuotaUse> quotas,
        ReservedRoom reserved) {
    /** As much as the snapshot itself says, for when the rules fail: no rings, lanes, reasons or quotas. */
    public static Overview withoutRules(Snapshot snapshot, String revision) {
        Map<String, List<Replica>> replicas = new HashMap<>();
        Map<String, List<Resources>> asked = new HashMap<>();
        List<Running> started = new ArrayList<>();
        List<Waiting> queue = new ArrayList<>();
        Map<String, NodeSpec> byName = new HashMap<>();
        snapshot.nodes().forEach(node -> byName.put(node.name(), node));
        for (JobSpec job : snapshot.jobs()) {
            JobSpec.Running running = job.running();
            if (running == null) {
                queue.add(new Waiting(job, null, List.of(), null));
                continue;
            }
            started.add(new Running(job, null, null));
            for (Placement at : running.placements()) {
                replicas.computeIfAbsent(at.node(), unused -> new ArrayList<>())
                        .add(Replica.asStated(
                                job,
                                at,
                                byName.get(at.node()),
                                running.stoppingFor() != null || at.stoppingFor() != null));
                asked.computeIfAbsent(at.node(), unused -> new ArrayList<>())
                        .add(job.roleOf(at).resources());
            }
        }
        List<Node> nodes = new ArrayList<>();
        for (NodeSpec node : snapshot.nodes()) {
            List<Resources> used = asked.getOrDefault(node.name(), List.of());
            nodes.add(new Node(
                    node,
                    List.of(),
                    used.stream().mapToLong(Resources::milliCpu).sum(),
                    used.stream().mapToLong(Resources::memory).sum(),
                    replicas.getOrDefault(node.name(), List.of())));
        }
        return new Overview(revision, nodes, started, queue, List.of(), ReservedRoom.of(snapshot));
    }

    /** A node, with the rings that the rules give it and what is booked on it. */
    public record Node(
            NodeSpec spec, List<List<Integer>> rings, long usedMilliCpu, long usedMemory, List<Replica> replicas) {}

    /**
     * A running replica.
     *
     * @param share how much it holds of each of its devices, up to 1
     */
    public record Replica(
            JobSpec job, List<Integer> devices, @Nullable Integer slot, double share, boolean stopping) {
        /** Only the rules know the size of a virtual device, so here it counts as whole. */
        static Replica asStated(JobSpec job, Placement at, @Nullable NodeSpec node, boolean stopping) {
            Resources resources = job.roleOf(at).resources();
            double share = resources.wantsShare() ? (double) resources.milliDevicesAt(at, node) / Resources.MILLI : 1;
            return new Replica(job, at.devices(), at.slot(), share, stopping);
        }
    }

    /**
     * A job that runs or is stopping.
     *
     * @param quota null unless the policy has quotas
     * @param priority as the rules settle it; null if they fail
     */
    public record Running(
            JobSpec job, @Nullable String quota, @Nullable Integer priority) {}

    /**
     * A job that waits.
     *
     * @param quota null unless the policy has quotas
     * @param lanes empty if it never fits, or if the round starts it
     * @param decision null if the rules fail
     */
    public record Waiting(
            JobSpec job,
            @Nullable String quota,
            List<Lane> lanes,
            @Nullable Decision decision) {}

    /** One without a type is that of the jobs without devices. */
    public record Lane(@Nullable DeviceType type) {}
}
