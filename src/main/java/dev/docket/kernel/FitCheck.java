package dev.docket.kernel;

import dev.docket.model.DeviceSelection;
import dev.docket.model.NodeSpec;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The one check of whether a replica fits a node, and what follows from it: on which devices it fits, and how many times. */
public final class FitCheck {
    private FitCheck() {}

    /** For a node as the replica sees it. Null if the replica fits. */
    static @Nullable Shortfall shortfall(NodeState node, int job, ResourceRequest request) {
        if (node.isGuarded() || request.selectsNodes()) {
            Shortfall barred = barred(node, request);
            if (barred != null) {
                return barred;
            }
        }
        if (request.type() != null && !Objects.equals(request.type(), node.type())) {
            return Shortfall.DEVICE_TYPE;
        }
        if (request.part() != null && node.ids().allMatch(id -> node.room(id).portion(request) == 0)) {
            return Shortfall.DEVICE_PART;
        }
        if (request.apart()
                && node.anyBooking(
                        booking -> booking.job() == job && booking.request().apart())) {
            return Shortfall.SIBLING;
        }
        if (request.partial() ? !hasPart(node, request) : request.devices() > node.freeDevices()) {
            return Shortfall.DEVICES;
        }
        if (request.milliCpu() > node.freeCpu()) {
            return Shortfall.CPU;
        }
        if (request.memory() > node.freeMemory()) {
            return Shortfall.MEMORY;
        }
        if (!request.counters().isEmpty() && node.scarceCounter(request) != null) {
            return Shortfall.COUNTER;
        }
        if (request.selection().isEmpty()
                || roomFor(node, request.selection(), node.ids()).fits()) {
            return null;
        }
        return request.selection().peripherals() > 0 ? Shortfall.PERIPHERALS : Shortfall.DEVICES;
    }

    /** Whether the booking fits the node, on exactly its devices, slots and peripherals. */
    static boolean takes(NodeState node, Booking booking) {
        return node.shortfall(booking.job(), booking.request()) == null
                && canGive(node, booking.request(), booking.devices())
                && takesPart(node, booking)
                && takesPeripherals(node, booking);
    }

    /** Whether these are as many devices as are asked for, all on this node, each with the room, and such as the replica selects. */
    public static boolean canGive(NodeState node, ResourceRequest request, DeviceSet devices) {
        for (int i = 0; i < devices.size(); i++) {
            int id = devices.get(i);
            if (id < 0 || id >= node.idsEnd() || !hasRoom(node.seenBy(request), id, request)) {
                return false;
            }
        }
        return devices.size() == request.devices()
                && (!request.selectsDevices()
                        || roomFor(node, request.selection(), devices.ids()).fits());
    }

    /** How many such replicas of a job the node has the room for, counted up to {@code most}. Rules may allow fewer. */
    public static int capacity(NodeState node, int job, ResourceRequest request, int most) {
        if (node.shortfall(job, request) != null) {
            return 0;
        }
        NodeState seen = node.seenBy(request);
        long room = request.apart() ? 1 : most;
        if (request.partial()) {
            room = Math.min(
                    room,
                    seen.ids()
                            .mapToLong(id -> node.goesByPortion(request)
                                    ? seen.free(id) / request.portion()
                                    : seen.room(id).mostOf(request))
                            .sum());
        } else {
            room = within(room, seen.freeDevices(), request.devices());
        }
        room = within(within(room, node.freeCpu(), request.milliCpu()), node.freeMemory(), request.memory());
        for (Map.Entry<String, Long> asked : request.counters().entrySet()) {
            room = within(room, node.free(asked.getKey()), asked.getValue());
        }
        room = Math.min(room, most);
        return (int)
                (request.selection().isEmpty()
                        ? room
                        : roomFor(seen, request.selection(), seen.ids()).count(room));
    }

    /** The lowest ids with the room; null if there are too few. */
    public static @Nullable DeviceSet lowestDevices(NodeState node, ResourceRequest request) {
        return lowest(node, request, null, 0);
    }

    /** The lowest ids that are wholly free, out of {@code among} or of all; null if there are too few. */
    public static @Nullable DeviceSet lowestFreeDevices(
            NodeState node, ResourceRequest request, @Nullable DeviceSet among) {
        return lowest(node, request, among, ResourceRequest.WHOLE);
    }

    private static @Nullable DeviceSet lowest(
            NodeState node, ResourceRequest request, @Nullable DeviceSet among, int leastFree) {
        int count = request.devices();
        int offered = among == null ? node.idsEnd() : among.size();
        if (count > offered) {
            return null;
        }
        if (count == 0) {
            return DeviceSet.NONE;
        }
        if (request.selectsDevices()) {
            return roomFor(node, request.selection(), among == null ? node.ids() : among.ids())
                    .lowestDevices();
        }
        int[] ids = new int[count];
        int found = 0;
        for (int i = 0; i < offered && found < ids.length; i++) {
            int id = among == null ? i : among.get(i);
            if (node.free(id) >= leastFree && hasRoom(node, id, request)) {
                ids[found++] = id;
            }
        }
        return found == ids.length ? DeviceSet.sorted(ids) : null;
    }

    private static @Nullable Shortfall barred(NodeState node, ResourceRequest request) {
        NodeSpec spec = node.spec();
        if (spec.unschedulable()) {
            return Shortfall.UNSCHEDULABLE;
        }
        for (Map.Entry<String, String> label : request.selector().entrySet()) {
            if (!label.getValue().equals(spec.labels().get(label.getKey()))) {
                return Shortfall.LABELS;
            }
        }
        if (!request.neighbourhood().allows(spec)) {
            return Shortfall.NODE_AFFINITY;
        }
        return node.isGuarded() && node.untolerated(request).findAny().isPresent() ? Shortfall.TAINT : null;
    }

    private static boolean hasPart(NodeState node, ResourceRequest request) {
        return node.goesByPortion(request)
                ? request.portion() <= node.largestFreePortion()
                : node.ids().anyMatch(id -> !node.room(id).starts(request).isEmpty());
    }

    private static boolean hasRoom(NodeState node, int device, ResourceRequest request) {
        return node.goesByPortion(request)
                ? node.free(device) >= request.portion()
                : !node.room(device).starts(request).isEmpty();
    }

    private static boolean takesPart(NodeState node, Booking booking) {
        ResourceRequest request = booking.request();
        if (node.goesByPortion(request)) {
            return booking.portion() == request.portion() && booking.slot() == Booking.NO_SLOT;
        }
        DeviceRoom room = node.room(booking.devices().get(0));
        return booking.portion() == room.portion(request)
                && room.starts(request).contains(booking.slot());
    }

    private static boolean takesPeripherals(NodeState node, Booking booking) {
        DeviceSelection selection = booking.request().selection();
        return booking.peripherals().size() == selection.peripherals()
                && (selection.peripherals() == 0
                        || roomFor(node, selection, booking.devices().ids())
                                .among(booking.peripherals())
                                .fits());
    }

    private static SelectionRoom roomFor(NodeState node, DeviceSelection selection, IntStream among) {
        return new SelectionRoom(
                selection, node, among.filter(id -> node.has(id) && node.free(id) == ResourceRequest.WHOLE));
    }

    private static long within(long replicas, long free, long each) {
        return each == 0 || free == NodeSpec.UNLIMITED ? replicas : Math.min(replicas, free / each);
    }
}
