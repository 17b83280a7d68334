package dev.docket.property;

import dev.docket.model.DeviceType;
import dev.docket.model.JobSpec;
import dev.docket.model.NodeSpec;
import dev.docket.model.Resources;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Counts the room for a job of like replicas. For those, the order of placing makes no difference. */
final class Room {
    private Room() {}

    /** A single null for a job without devices. */
    static List<DeviceType> typesFor(JobSpec job, List<NodeSpec> nodes) {
        Resources asked = job.roles().get(0).resources();
        return nodes.stream()
                .map(node -> asked.wantsDevices() ? node.deviceType() : null)
                .filter(type ->
                        asked.deviceTypes().isEmpty() || asked.deviceTypes().contains(type))
                .distinct()
                .toList();
    }

    /** Whether the job's minimum fits on this type, within its max and its domain. */
    static boolean fits(Tenancy tenancy, JobSpec job, DeviceType type) {
        Books books = tenancy.books();
        Map<String, Long> byDomain = new HashMap<>();
        for (NodeSpec node : books.nodes()) {
            String domain = job.keepWithin() == null ? "" : node.labels().get(job.keepWithin());
            if (domain != null && (type == null || type.equals(node.deviceType()))) {
                byDomain.merge(domain, replicasOn(books, node, job), Long::sum);
            }
        }
        return byDomain.values().stream().anyMatch(count -> count >= job.minReplicas()) && tenancy.maxAllows(job, type);
    }

    static boolean fits(Tenancy tenancy, JobSpec job) {
        return typesFor(job, tenancy.snapshot().nodes()).stream().anyMatch(type -> fits(tenancy, job, type));
    }

    private static long replicasOn(Books books, NodeSpec node, JobSpec job) {
        Resources asked = job.roles().get(0).resources();
        long most = Math.min(job.onePerNode() ? 1 : job.replicas(), byDevices(books, node, asked));
        while (most > 0
                && !books.hasCpuAndMemory(
                        node, new Resources(most * asked.milliCpu(), most * asked.memory(), 0, List.of(), null))) {
            most--;
        }
        return most;
    }

    private static long byDevices(Books books, NodeSpec node, Resources asked) {
        if (!asked.wantsDevices()) {
            return Long.MAX_VALUE;
        }
        boolean npu = RandomTeams.NPU.equals(node.deviceType());
        if (asked.wantsShare()) {
            return npu
                    ? 0
                    : IntStream.range(0, node.deviceCount())
                            .map(id -> books.free(node, id) / Books.perDevice(asked))
                            .sum();
        }
        List<Integer> free = books.devicesWith(node, Books.DEVICE);
        int size = asked.deviceCount();
        if (!npu) {
            return free.size() / size;
        }
        if (size > 8) {
            return free.stream().filter(id -> free.contains(id + 8)).count() * 2 / size;
        }
        long low = free.stream().filter(id -> id < 8).count();
        return low / size + (free.size() - low) / size;
    }
}
