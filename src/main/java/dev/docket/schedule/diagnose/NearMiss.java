package dev.docket.schedule.diagnose;

import dev.docket.kernel.DevicePart;
import dev.docket.kernel.DeviceRoom;
import dev.docket.kernel.DeviceSet;
import dev.docket.kernel.Geometry;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.ResourceRequest;
import dev.docket.kernel.Shortfall;
import dev.docket.model.DeviceSelection;
import dev.docket.model.Selector;
import dev.docket.model.Taint;
import dev.docket.model.Text;
import dev.docket.schedule.placement.plan.ReplicaShape;
import dev.docket.state.node.Inventory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Words for how close the nodes of a {@link Survey} come to taking its replica. */
public final class NearMiss {
    private static final int MOST_CAUSES = 4;
    private static final String DEVICE = "device";

    private NearMiss() {}

    /** Such as "needs 4 chips in one ring; the closest is npu-2 with 3 + 2 free". */
    public static String describe(Survey miss, boolean severalTypes, boolean onEmptyCluster, Inventory inventory) {
        ResourceRequest request = miss.shape.request;
        NodeState node = miss.closest;
        List<String> needs = new ArrayList<>();
        List<String> has = new ArrayList<>();
        if (request.devices() > 0) {
            needs.add(devices(miss.shape, severalTypes) + selected(request.selection(), false));
            has.add(node == null ? "" : freeDevices(request, node, inventory.rings(node)));
        }
        if (node == null ? needs.isEmpty() && request.milliCpu() > 0 : request.milliCpu() > node.freeCpu()) {
            needs.add(Figures.cpu(request.milliCpu()));
            has.add(node == null ? "" : Figures.cpu(node.freeCpu()));
        }
        if (node == null ? needs.isEmpty() && request.memory() > 0 : request.memory() > node.freeMemory()) {
            needs.add(Figures.bytes(request.memory()) + " of memory");
            has.add(node == null ? "" : Figures.bytes(node.freeMemory()));
        }
        if (request.selection().peripherals() > 0) {
            needs.add(Figures.count(request.selection().peripherals(), "peripheral")
                    + selected(request.selection(), true));
            has.add(
                    node == null
                            ? ""
                            : Figures.count(
                                    node.freePeripherals().stream()
                                            .filter(name -> request.selection()
                                                    .accepts(
                                                            true,
                                                            node.spec()
                                                                    .peripherals()
                                                                    .getOrDefault(name, Map.of())))
                                            .count(),
                                    "peripheral"));
        }
        String scarce = node == null ? null : node.scarceCounter(request);
        if (node != null && scarce != null && node.freeDevices() >= request.devices()) {
            needs.add(counted(request.counters().getOrDefault(scarce, 0L), scarce));
            has.add(counted(node.free(scarce), scarce));
        }
        if (node != null && request.devices() > 0 && has.size() > 1) {
            has.set(0, has.get(0) + (request.partial() || has.get(0).equals("1") ? " device" : " devices"));
        }
        StringJoiner sentence = new StringJoiner("; ");
        sentence.add("needs " + (needs.isEmpty() ? "a node" : Text.list(needs, "and")) + matching(request.selection())
                + whichReplica(miss) + miss.within);
        if (node != null) {
            String state = !onEmptyCluster ? " free" : miss.replica == 0 ? " in all" : " left";
            sentence.add("the closest is " + node.spec().name() + " with " + Text.list(has, "and") + state
                    + unhealthy(request, node));
        }
        List<String> ruledOut = lastingCauses(miss);
        if (!ruledOut.isEmpty()) {
            sentence.add("ruled out: " + String.join(", ", ruledOut.subList(0, Math.min(MOST_CAUSES, ruledOut.size())))
                    + (ruledOut.size() > MOST_CAUSES ? ", and more" : ""));
        } else if (node == null) {
            sentence.add("the cluster has no nodes");
        }
        return sentence.toString();
    }

    public static String cause(Shortfall shortfall, NodeState node, ResourceRequest request) {
        return switch (shortfall) {
            case UNSCHEDULABLE -> "unschedulable";
            case LABELS ->
                "not labelled "
                        + new TreeMap<>(request.selector())
                                .entrySet().stream()
                                        .filter(label -> !label.getValue()
                                                .equals(node.spec().labels().get(label.getKey())))
                                        .map(Object::toString)
                                        .collect(Collectors.joining(", "));
            case NODE_AFFINITY ->
                "does not match "
                        + request.neighbourhood().nodes().stream()
                                .map(Selector::toString)
                                .collect(Collectors.joining(" or "));
            case TAINT -> "tainted " + node.untolerated(request).map(Taint::key).collect(Collectors.joining(", "));
            case SIBLING -> "each replica needs a node of its own";
            case DEVICE_TYPE -> "of another device type";
            case DEVICE_PART ->
                request.slice() != null
                        ? "no device has a slice " + request.slice()
                        : "no device states " + Figures.bytes(bytesOf(request)) + " of memory";
            case DEVICES -> "too few devices free";
            case CPU -> "too little CPU free";
            case MEMORY -> "too little memory free";
            case COUNTER -> "too little free of a counter, such as " + node.scarceCounter(request);
            case PERIPHERALS -> "too few devices and peripherals free that go together";
        };
    }

    private static String devices(ReplicaShape shape, boolean severalTypes) {
        if (shape.verdict.wording().any()) {
            return shape.verdict.wording().text();
        }
        // A type that the snapshot leaves unnamed has the noun for its name.
        String type = String.valueOf(shape.request.type());
        String noun = severalTypes || type.equals(DEVICE) ? DEVICE : type + " " + DEVICE;
        if (bytesOf(shape.request) > 0) {
            return Figures.bytes(bytesOf(shape.request)) + " of the memory of one " + noun;
        }
        if (shape.request.slice() != null) {
            return "a slice " + shape.request.slice() + " of one " + noun;
        }
        return shape.request.partial()
                ? Figures.decimal(shape.request.portion(), ResourceRequest.WHOLE) + " of one " + noun
                : Figures.count(shape.request.devices(), noun);
    }

    /** Such as " (model=A100; model=T4)", with a part for each kind that is requested. */
    private static String selected(DeviceSelection selection, boolean peripherals) {
        String kinds = selection.requests().stream()
                .filter(request -> request.peripheral() == peripherals
                        && !request.attributes().isEmpty())
                .map(request -> new TreeMap<>(request.attributes())
                        .entrySet().stream()
                                .map(wanted -> wanted.getValue().isEmpty() ? wanted.getKey() : wanted.toString())
                                .collect(Collectors.joining(", ")))
                .distinct()
                .collect(Collectors.joining("; "));
        return kinds.isEmpty() ? "" : " (" + kinds + ")";
    }

    private static String matching(DeviceSelection selection) {
        List<String> attributes = selection.matches().stream()
                .map(DeviceSelection.Match::attribute)
                .distinct()
                .toList();
        return attributes.isEmpty() ? "" : " with the same " + Text.list(attributes, "and");
    }

    private static String freeDevices(ResourceRequest request, NodeState node, List<DeviceSet> rings) {
        if (request.slice() != null) {
            return leftForSlice(request, node);
        }
        if (bytesOf(request) > 0) {
            return Figures.bytes(node.ids()
                            .mapToObj(node::room)
                            .filter(room -> room.portion(request) > 0)
                            .mapToLong(DeviceRoom::freeMemory)
                            .max()
                            .orElse(0))
                    + " of one";
        }
        if (request.partial()) {
            return Figures.decimal(
                            node.goesByPortion(request)
                                    ? node.largestFreePortion()
                                    : node.ids()
                                            .mapToObj(node::room)
                                            .mapToInt(DeviceRoom::freeForShares)
                                            .max()
                                            .orElse(0),
                            ResourceRequest.WHOLE)
                    + " of one";
        }
        return rings.isEmpty() || node.freeDevices() == 0
                ? String.valueOf(node.freeDevices())
                : rings.stream()
                        .map(ring -> String.valueOf(node.freeDevices(ring)))
                        .collect(Collectors.joining(" + "));
    }

    private static long bytesOf(ResourceRequest request) {
        DevicePart part = request.part();
        return part == null ? 0 : part.memory();
    }

    /** Of the emptiest device that has such a slice. */
    private static String leftForSlice(ResourceRequest request, NodeState node) {
        DeviceRoom room = node.ids()
                .mapToObj(node::room)
                .filter(each -> each.cut(request) != null)
                .max(Comparator.comparingInt(DeviceRoom::free))
                .orElseThrow();
        Geometry.Cut cut = Objects.requireNonNull(room.cut(request));
        List<String> left = new ArrayList<>();
        if (room.free() > 0 && room.load().shared()) {
            left.add("shared, not sliced");
        } else if (room.free() > 0) {
            if (cut.slots() > 0) {
                left.add("slots " + room.load().freeSlots());
            }
            new TreeSet<>(cut.amounts().keySet())
                    .forEach(name -> left.add(room.load().free(name) + " " + name));
        }
        return Figures.decimal(room.free(), ResourceRequest.WHOLE) + " of one"
                + (left.isEmpty() ? "" : " (" + String.join(", ", left) + ")");
    }

    /** So large an amount is of bytes. */
    private static String counted(long amount, String counter) {
        return (amount < 1 << 20 ? String.valueOf(amount) : Figures.bytes(amount)) + " of " + counter;
    }

    private static String unhealthy(ResourceRequest request, NodeState node) {
        int unhealthy = node.entries().stream()
                .mapToInt(entry -> entry.unhealthy().size())
                .sum();
        int offNetwork = node.entries().stream()
                .mapToInt(entry -> entry.offNetwork().size())
                .sum();
        return (unhealthy == 0 || request.devices() == 0 ? "" : " and " + unhealthy + " unhealthy")
                + (offNetwork == 0 || !request.networked() ? "" : " and " + offNetwork + " off the network");
    }

    private static String whichReplica(Survey miss) {
        int replicas = miss.replicas;
        String role = miss.shape.request.role() == null ? "" : " (" + miss.shape.request.role() + ")";
        return replicas == 1 ? "" : " for replica " + (miss.replica + 1) + " of " + replicas + role;
    }

    private static List<String> lastingCauses(Survey miss) {
        return miss.ruledOut().stream()
                .filter(tally -> tally.cause.lasting())
                .sorted(Comparator.comparingInt(tally -> -tally.nodes))
                .map(tally -> nodes(tally) + " (" + tally.cause.text() + ")")
                .toList();
    }

    private static String nodes(Survey.Tally tally) {
        String first = tally.first.spec().name();
        return tally.nodes == 1 ? first : first + " and " + Figures.count(tally.nodes - 1, "other node");
    }
}
