package dev.docket.replay;

import dev.docket.model.NodeSpec;
import dev.docket.model.Placement;
import dev.docket.model.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** How full the cluster and its queue are over the time of a replay. */
public final class Occupancy {
    /**
     * Holds from {@code since} until the next level.
     *
     * @param allocated the share of all devices that jobs hold
     * @param fragmented the share of all devices that is free on nodes where other devices are held
     */
    public record Level(long since, double allocated, double fragmented, int waiting) {}

    /** Where the jobs run of a trace that gives only their times. */
    static final String UNKNOWN_NODE = "";

    /** In thousandths of a device. */
    private static final class Room {
        boolean present;

        @Nullable NodeSpec node;

        long capacity;
        long held;

        long fragments() {
            return held == 0 ? 0 : capacity - held;
        }
    }

    private final Map<String, Room> rooms = new HashMap<>();
    private final List<Level> levels = new ArrayList<>();
    private final Shares shares;
    private long capacity;
    private long held;
    private long fragments;

    private long mostCapacity;
    private int nodes;
    private int mostNodes;

    Occupancy(List<NodeSpec> nodes, Shares shares) {
        this.shares = shares;
        nodes.forEach(node -> put(node.name(), node));
    }

    /** {@code node} is null if it has left. Its room stays, since its jobs are taken off it only afterwards. */
    void put(String name, @Nullable NodeSpec node) {
        Room room = rooms.computeIfAbsent(name, unused -> new Room());
        long size = node == null ? 0 : (long) node.deviceCount() * Resources.MILLI;
        nodes += (node == null ? 0 : 1) - (room.present ? 1 : 0);
        capacity += size - room.capacity;
        fragments -= room.fragments();
        room.present = node != null;
        room.node = node == null ? room.node : node;
        room.capacity = size;
        fragments += room.fragments();
        mostCapacity = Math.max(mostCapacity, capacity);
        mostNodes = Math.max(mostNodes, nodes);
    }

    void take(JobHistory job) {
        job.held = new int[job.placements.size()];
        for (int replica = 0; replica < job.held.length; replica++) {
            Placement at = job.placements.get(replica);
            job.held[replica] = shares.of(job.spec, at, rooms.computeIfAbsent(at.node(), unused -> new Room()).node);
        }
        job.noteSize();
        change(job, 1);
    }

    void release(JobHistory job) {
        change(job, -1);
    }

    private void change(JobHistory job, long sign) {
        for (int replica = 0; replica < job.held.length; replica++) {
            Room room = rooms.computeIfAbsent(job.placements.get(replica).node(), unused -> new Room());
            long amount = sign * job.held[replica];
            fragments -= room.fragments();
            room.held += amount;
            fragments += room.fragments();
            held += amount;
        }
    }

    /** Of several levels at one instant, the last counts. */
    void record(long now, int waiting) {
        if (!levels.isEmpty() && end() == now) {
            levels.remove(levels.size() - 1);
        }
        double all = (double) Math.max(1, capacity);
        levels.add(new Level(
                now,
                (double) held / all,
                rooms.containsKey(UNKNOWN_NODE) ? Double.NaN : (double) fragments / all,
                waiting));
    }

    /** The most that the cluster has had at once, as with {@link #nodes}. */
    public long devices() {
        return mostCapacity / Resources.MILLI;
    }

    public int nodes() {
        return mostNodes;
    }

    public long start() {
        return levels.isEmpty() ? 0 : levels.get(0).since();
    }

    public long end() {
        return levels.isEmpty() ? 0 : levels.get(levels.size() - 1).since();
    }

    public double peak(ToDoubleFunction<Level> measure) {
        return levels.stream().mapToDouble(measure).max().orElse(0);
    }

    /** Weighted by time, from the start. */
    public double meanUntil(long until, ToDoubleFunction<Level> measure) {
        return means(until, 1, measure)[0];
    }

    /** The mean in each of so many equal slices of the time from the start; if that is an instant, the level at it. */
    public double[] means(long until, int slices, ToDoubleFunction<Level> measure) {
        double[] means = new double[slices];
        double width = (double) Math.max(1, until - start()) / slices;
        for (int i = 0; i < levels.size(); i++) {
            double from = (double) (levels.get(i).since() - start()) / width;
            double to = i + 1 < levels.size() ? (double) (levels.get(i + 1).since() - start()) / width : slices;
            double value = measure.applyAsDouble(levels.get(i));
            for (int slice = (int) Math.min(from, slices); slice < Math.min(to, slices); slice++) {
                means[slice] += value * (Math.min(to, slice + 1) - Math.max(from, slice));
            }
        }
        return means;
    }
}
