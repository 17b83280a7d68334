package dev.docket.kernel;

import dev.docket.model.DeviceSelection;
import dev.docket.model.DeviceType;
import dev.docket.model.Toleration;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one replica needs from a node.
 *
 * @param devices how many devices it sits on
 * @param portion how much of each, in parts of {@link #WHOLE}
 * @param type null without devices
 * @param apart whether it avoids the nodes of its job's other replicas that are kept apart
 * @param networked whether its devices must reach those of other nodes
 * @param part null unless the portion depends on the device, in which case {@code portion} is the least that it can be
 */
@RecordBuilder
public record ResourceRequest(
        long milliCpu,
        long memory,
        int devices,
        int portion,
        @Nullable DeviceType type,
        Map<String, String> selector,
        List<Toleration> tolerations,
        boolean apart,
        @Nullable String role,
        Map<String, Long> counters,
        boolean networked,
        @Nullable DevicePart part,
        DeviceSelection selection,
        Neighbourhood neighbourhood) {

    /** Fine enough for both thousandths and 64ths of a device to be exact. */
    public static final int WHOLE = 1_000_000;

    public ResourceRequest {
        boolean whole = portion == WHOLE && part == null;
        if (milliCpu < 0 || memory < 0 || devices < 0 || portion <= 0 || portion > WHOLE || (!whole && devices != 1)) {
            throw new IllegalArgumentException("a request is for whole devices or for part of one, and never negative");
        }
    }

    /** Whether its selector or its node affinity rules out any node. */
    public boolean selectsNodes() {
        return !selector.isEmpty() || !neighbourhood.nodes().isEmpty();
    }

    /** Whether it matters which devices it gets. They are whole ones then. */
    public boolean selectsDevices() {
        return devices > 0 && selection.devices() > 0;
    }

    public boolean partial() {
        return portion < WHOLE || part != null;
    }

    public @Nullable String slice() {
        return part == null ? null : part.slice();
    }

    /** What it may come to take, which is what a limit must have left. */
    public long mostPortions() {
        return part == null ? portions() : part.mostPortion();
    }

    /** Over all its devices. */
    public long portions() {
        return (long) devices * portion;
    }

    /** For a part whose portion lies between these two. */
    public ResourceRequest between(int least, int most) {
        return toBuilder()
                .portion(least)
                .part(new DevicePart(Objects.requireNonNull(part).slice(), part.memory(), most))
                .build();
    }

    public ResourceRequest in(Neighbourhood other) {
        return toBuilder().neighbourhood(other).build();
    }

    /** The same devices and peripherals, and nothing else. */
    public ResourceRequest devicesOnly() {
        return onTheSameNodes().milliCpu(0).memory(0).build();
    }

    /** So much CPU and memory on the same nodes, and nothing else. */
    public ResourceRequest withoutDevices(long cpu, long bytes) {
        return onAnyDevices()
                .milliCpu(cpu)
                .memory(bytes)
                .devices(0)
                .portion(WHOLE)
                .type(null)
                .networked(false)
                .build();
    }

    /** The least of its kind: one device, or any part of one, and nothing else. */
    public ResourceRequest leastDevices() {
        return onAnyDevices()
                .milliCpu(0)
                .memory(0)
                .devices(Math.min(1, devices))
                .portion(partial() ? 1 : WHOLE)
                .build();
    }

    /** A request that fits wherever either of the two does, and takes no more than either. */
    public ResourceRequest atMost(ResourceRequest other) {
        ResourceRequest smaller = portions() <= other.portions() ? this : other;
        return new ResourceRequest(
                Math.min(milliCpu, other.milliCpu),
                Math.min(memory, other.memory),
                smaller.devices,
                smaller.portion,
                null,
                Map.of(),
                Stream.concat(tolerations.stream(), other.tolerations.stream())
                        .distinct()
                        .toList(),
                apart && other.apart,
                null,
                Map.of(),
                false,
                null,
                DeviceSelection.NONE,
                Neighbourhood.NONE);
    }

    private ResourceRequestBuilder onAnyDevices() {
        return onTheSameNodes().part(null).selection(DeviceSelection.NONE);
    }

    /** Without its counters, and without regard to other replicas. */
    private ResourceRequestBuilder onTheSameNodes() {
        return toBuilder().counters(Map.of()).neighbourhood(neighbourhood.ofNodesOnly());
    }

    private ResourceRequestBuilder toBuilder() {
        return ResourceRequestBuilder.builder(this);
    }
}
