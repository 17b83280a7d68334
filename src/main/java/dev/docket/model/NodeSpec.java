package dev.docket.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A machine.
 *
 * @param milliCpu thousandths of a core, or {@link #UNLIMITED}
 * @param memory bytes, or {@link #UNLIMITED}
 * @param devices no two entries share an id
 * @param counters how much it has of other things, such as pods; of the rest it has none
 * @param peripherals the attributes of each by its name, in the order of names. They are things such as network cards, which a
 *     replica holds whole beside its devices, and which count for no lane or quota
 */
@RecordBuilder
public record NodeSpec(
        String name,
        long milliCpu,
        long memory,
        List<Devices> devices,
        Map<String, String> labels,
        List<Taint> taints,
        boolean unschedulable,
        Map<String, Long> counters,
        Map<String, Map<String, String>> peripherals) {
    public static final long UNLIMITED = Long.MAX_VALUE;

    /**
     * Accelerators of one node that are alike.
     *
     * @param ids in ascending order
     * @param memory the bytes of each, or 0 if that is not stated
     * @param offNetwork those that work, but cannot reach the devices of other nodes
     * @param attributes what a {@link DeviceSelection} goes by
     */
    public record Devices(
            DeviceType type,
            List<Integer> ids,
            long memory,
            boolean mig,
            Set<Integer> unhealthy,
            Set<Integer> offNetwork,
            Map<String, String> attributes) {

        public Devices(
                DeviceType type,
                List<Integer> ids,
                long memory,
                boolean mig,
                Set<Integer> unhealthy,
                Set<Integer> offNetwork) {
            this(type, ids, memory, mig, unhealthy, offNetwork, Map.of());
        }

        public Devices(DeviceType type, int count, Set<Integer> unhealthy, Set<Integer> offNetwork) {
            this(type, idsFrom(0, count), 0, false, unhealthy, offNetwork);
        }

        public Devices(DeviceType type, int count, Set<Integer> unhealthy) {
            this(type, count, unhealthy, Set.of());
        }

        public static List<Integer> idsFrom(int first, int count) {
            return IntStream.range(first, first + count).boxed().toList();
        }

        public int count() {
            return ids.size();
        }

        public boolean has(int id) {
            return Collections.binarySearch(ids, id) >= 0;
        }

        /** Where the ids of an entry without any begin, if they would have begun at {@code before} without this one. */
        public int nextId(int before) {
            return ids.isEmpty() ? before : Math.max(before, ids.get(ids.size() - 1) + 1);
        }

        public Devices withFaults(Set<Integer> nowUnhealthy, Set<Integer> nowOffNetwork) {
            return new Devices(type, ids, memory, mig, nowUnhealthy, nowOffNetwork, attributes);
        }
    }

    public NodeSpec(
            String name,
            long milliCpu,
            long memory,
            List<Devices> devices,
            Map<String, String> labels,
            List<Taint> taints,
            boolean unschedulable,
            Map<String, Long> counters) {
        this(name, milliCpu, memory, devices, labels, taints, unschedulable, counters, Map.of());
    }

    /** With one kind of device, or none. */
    public NodeSpec(
            String name,
            long milliCpu,
            long memory,
            @Nullable Devices devices,
            Map<String, String> labels,
            List<Taint> taints,
            boolean unschedulable) {
        this(name, milliCpu, memory, devices == null ? List.of() : List.of(devices), labels, taints, unschedulable);
    }

    public NodeSpec(
            String name,
            long milliCpu,
            long memory,
            List<Devices> devices,
            Map<String, String> labels,
            List<Taint> taints,
            boolean unschedulable) {
        this(name, milliCpu, memory, devices, labels, taints, unschedulable, Map.of());
    }

    public NodeSpecBuilder toBuilder() {
        return NodeSpecBuilder.builder(this);
    }

    public NodeSpec schedulable() {
        return new NodeSpec(name, milliCpu, memory, devices, labels, taints, false, counters, peripherals);
    }

    public NodeSpec having(List<Devices> others) {
        return new NodeSpec(name, milliCpu, memory, others, labels, taints, unschedulable, counters, peripherals);
    }

    public NodeSpec withPeripherals(Map<String, Map<String, String>> others) {
        return new NodeSpec(
                name,
                milliCpu,
                memory,
                devices,
                labels,
                taints,
                unschedulable,
                counters,
                others.isEmpty() ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(others)));
    }

    public int deviceCount() {
        return devices.stream().mapToInt(Devices::count).sum();
    }

    /** Each once, in the order of the entries. */
    public List<DeviceType> deviceTypes() {
        if (devices.size() == 1 && devices.get(0).count() > 0) {
            return List.of(devices.get(0).type());
        }
        return devices.stream()
                .filter(some -> some.count() > 0)
                .map(Devices::type)
                .distinct()
                .toList();
    }

    /** Null unless it has devices, and all of one type. */
    public @Nullable DeviceType deviceType() {
        List<DeviceType> types = deviceTypes();
        return types.size() == 1 ? types.get(0) : null;
    }

    /** The entry with this id, or null. */
    public @Nullable Devices entryOf(int id) {
        for (Devices some : devices) {
            if (some.has(id)) {
                return some;
            }
        }
        return null;
    }

    /** The entry that a replica is on: the first, if its placement does not say. */
    public @Nullable Devices entryOf(Placement at) {
        if (!at.devices().isEmpty()) {
            return entryOf(at.devices().get(0));
        }
        for (Devices some : devices) {
            if (some.count() > 0) {
                return some;
            }
        }
        return null;
    }

    /** Whether a replica on this device loses its place when the node becomes {@code after}. */
    public boolean losesDevice(int id, NodeSpec after) {
        Devices was = entryOf(id);
        Devices is = after.entryOf(id);
        return was == null
                || is == null
                || !was.type.equals(is.type)
                || (was.memory > 0 && was.memory != is.memory)
                || (was.mig && !is.mig)
                || (is.unhealthy.contains(id) && !was.unhealthy.contains(id));
    }
}
