package dev.docket.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A cluster at a glance: what runs where, and who waits in which lanes.
 *
 * @param nodes by name
 * @param queue in queue order
 */
public record Overview(String revision, List<Node> nodes, List<Waiting> queue, List<QuotaUse> quotas) {
    /** A node, with the rings that the rules give it and what is booked on it. */
    public record Node(
            NodeSpec spec, List<List<Integer>> rings, long usedMilliCpu, long usedMemory, List<Replica> replicas) {}

    /**
     * A running replica.
     *
     * @param share how much it holds of each of its devices, up to 1
     */
    public record Replica(JobSpec job, List<Integer> devices, double share, boolean stopping) {}

    /**
     * A job that waits.
     *
     * @param quota null unless the policy has quotas
     * @param lanes empty if it never fits
     */
    public record Waiting(JobSpec job, @Nullable String quota, List<Lane> lanes, Decision decision) {}

    /** One without a type is that of the jobs without devices. */
    public record Lane(@Nullable DeviceType type) {}
}
