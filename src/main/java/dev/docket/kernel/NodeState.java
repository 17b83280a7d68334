package dev.docket.kernel;

import dev.docket.model.DeviceSelection;
import dev.docket.model.DeviceType;
import dev.docket.model.NodeSpec;
import dev.docket.model.Taint;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A node with what is booked on it. Immutable, so a trial costs nothing to take back. */
public final class NodeState {
    /** The order of all ties between nodes. */
    public static final Comparator<NodeState> BY_NAME =
            (one, other) -> one.spec.name().compareTo(other.spec.name());

    private final int index;
    private final NodeSpec spec;
    private final DeviceBank bank;

    private final int[] used;
    private final BookingList bookings;
    private final long usedCpu;
    private final long usedMemory;
    private final Map<String, Long> usedCounters;
    private @Nullable NodeState lastSeen;
    private @Nullable DeviceRoom @Nullable [] rooms;

    // Worked out once, so that the fit check reads this object alone.
    private final boolean guarded;
    private final boolean looksAlikeToAll;
    private final @Nullable DeviceType type;
    private final long freeCpu;
    private final long freeMemory;
    private final int freeDevices;
    private final int largestFreePortion;
    private final long freePortions;

    public static NodeState empty(int index, NodeSpec spec) {
        return empty(index, spec, List.of());
    }

    /** With the ways in which its devices can be cut, by id. */
    public static NodeState empty(int index, NodeSpec spec, List<Geometry> geometries) {
        DeviceBank bank = DeviceBank.of(spec, geometries);
        return new NodeState(index, spec, bank, BookingList.NONE, Load.none(bank.capacity.length));
    }

    private NodeState(int index, NodeSpec spec, DeviceBank bank, BookingList bookings, Load load) {
        this.index = index;
        this.spec = spec;
        this.bank = bank;
        this.looksAlikeToAll = bank.looksAlikeToAll;
        this.bookings = bookings;
        this.used = load.devices;
        this.usedCpu = load.milliCpu;
        this.usedMemory = load.memory;
        this.usedCounters = load.counters;
        this.guarded = spec.unschedulable() || !spec.taints().isEmpty();
        this.type = bank.type;
        this.freeCpu = spec.milliCpu() == NodeSpec.UNLIMITED ? NodeSpec.UNLIMITED : spec.milliCpu() - usedCpu;
        this.freeMemory = spec.memory() == NodeSpec.UNLIMITED ? NodeSpec.UNLIMITED : spec.memory() - usedMemory;
        int whole = 0;
        int largest = 0;
        long total = 0;
        for (int id = 0; id < used.length; id++) {
            int free = free(id);
            whole += free == ResourceRequest.WHOLE ? 1 : 0;
            largest = Math.max(largest, free);
            total += free;
        }
        this.freeDevices = whole;
        this.largestFreePortion = largest;
        this.freePortions = total;
    }

    /** Null if a replica of this job fits. */
    public @Nullable Shortfall shortfall(int job, ResourceRequest request) {
        return FitCheck.shortfall(seenBy(request), job, request);
    }

    /** With only the devices of the replica's type. Those that it cannot use, for the network or their attributes, are as if unhealthy. */
    public NodeState seenBy(ResourceRequest request) {
        return looksAlikeToAll && !request.selectsDevices()
                ? this
                : showing(bank.seenAs(request.type(), request.networked(), request.selection()));
    }

    /** With only its devices of this type, which it has. */
    public NodeState ofType(@Nullable DeviceType wanted) {
        return looksAlikeToAll ? this : showing(bank.seenAs(wanted, false, DeviceSelection.NONE));
    }

    /** With only the devices of one of its entries. */
    public NodeState only(NodeSpec.Devices entry) {
        return showing(bank.only(entry));
    }

    private NodeState showing(DeviceBank seen) {
        if (seen == bank) {
            return this;
        }
        if (lastSeen == null || lastSeen.bank != seen) {
            lastSeen = new NodeState(index, spec, seen, bookings, new Load(used, usedCpu, usedMemory, usedCounters));
        }
        return lastSeen;
    }

    /** Whether a cordon or a taint may keep a replica off. */
    boolean isGuarded() {
        return guarded;
    }

    /** Null unless it shows devices, and all of one type. */
    public @Nullable DeviceType type() {
        return type;
    }

    /** Those of its entries that it shows and that have devices. */
    public List<NodeSpec.Devices> entries() {
        return bank.entries;
    }

    public int deviceCount() {
        return bank.ids.length;
    }

    /** One more than the highest id. Below that, an id that it does not show has nothing free. */
    public int idsEnd() {
        return used.length;
    }

    public boolean has(int device) {
        return bank.has(device);
    }

    /** In the order of their names. */
    public List<String> freePeripherals() {
        Set<String> free = new LinkedHashSet<>(spec.peripherals().keySet());
        bookings.forEach(booking -> booking.peripherals().forEach(free::remove));
        return List.copyOf(free);
    }

    /** The first free peripherals that go with these devices, or none if there are too few. */
    public List<String> peripheralsFor(DeviceSelection selection, DeviceSet devices) {
        return selection.peripherals() == 0
                ? List.of()
                : new SelectionRoom(selection, this, devices.ids().filter(id -> spec.entryOf(id) != null))
                        .firstPeripherals();
    }

    /** Whether a device's free portion alone says if the replica fits it. */
    public boolean goesByPortion(ResourceRequest request) {
        return request.part() == null && (bank.geometries.isEmpty() || !request.partial());
    }

    public DeviceRoom room(int device) {
        if (rooms == null) {
            rooms = new DeviceRoom[used.length];
        }
        DeviceRoom room = rooms[device];
        if (room == null) {
            room = new DeviceRoom(
                    free(device), bank.memory(device), DeviceLoad.of(bank.geometry(device), device, bookings));
            rooms[device] = room;
        }
        return room;
    }

    public List<Geometry> geometries() {
        return bank.geometries;
    }

    /** Those of the devices that it shows, healthy or not. */
    public IntStream ids() {
        return Arrays.stream(bank.ids);
    }

    /** A replica on these devices, whether or not it fits. It takes the whole of a device that has no such part. */
    public Booking booking(int job, int replica, ResourceRequest request, DeviceSet devices, int slot) {
        int portion = request.part() == null
                ? request.portion()
                : devices.size() == 1 && has(devices.get(0))
                        ? room(devices.get(0)).portion(request)
                        : 0;
        return new Booking(
                job,
                replica,
                request,
                index,
                devices,
                portion == 0 ? ResourceRequest.WHOLE : portion,
                slot,
                peripheralsFor(request.selection(), devices),
                Booking.Phase.RUNNING);
    }

    /** The first of which it has too little free, or null. */
    public @Nullable String scarceCounter(ResourceRequest request) {
        for (Map.Entry<String, Long> asked : request.counters().entrySet()) {
            if (asked.getValue() > free(asked.getKey())) {
                return asked.getKey();
            }
        }
        return null;
    }

    public long free(String counter) {
        return Math.max(0, spec.counters().getOrDefault(counter, 0L) - usedCounters.getOrDefault(counter, 0L));
    }

    /** This node as it would be if the victims left. */
    public NodeState without(List<Victim> victims) {
        return without(Victim.coveredBy(victims));
    }

    public NodeState without(Predicate<Booking> leaves) {
        return holding(bookings.without(leaves));
    }

    /** With a place kept for the time when the victims have left. */
    NodeState reserving(List<Booking> place, Predicate<Booking> leaves) {
        return holding(bookings.reserving(place, leaves));
    }

    NodeState with(Booking booking) {
        BookingList all = bookings.with(booking);
        if (booking.phase() != Booking.Phase.RUNNING) {
            return holding(all);
        }
        Load load = new Load(used.clone(), usedCpu, usedMemory, usedCounters);
        load.add(booking);
        return new NodeState(index, spec, bank, all, load);
    }

    /** The same state under another identity. */
    NodeState copy() {
        return new NodeState(index, spec, bank, bookings, new Load(used, usedCpu, usedMemory, usedCounters));
    }

    private NodeState holding(BookingList all) {
        return new NodeState(index, spec, bank, all, all.load(used.length));
    }

    public int index() {
        return index;
    }

    public NodeSpec spec() {
        return spec;
    }

    /** The jobs with a replica here, each once and in ascending order. */
    public int[] jobs() {
        return bookings.jobs();
    }

    public void forEachBooking(Consumer<Booking> action) {
        bookings.forEach(action);
    }

    boolean hasTheBookingsOf(NodeState other) {
        return bookings.isSame(other.bookings);
    }

    /** Gives what it has more than the node had {@code before} with 1, and what it has less with -1. Those that stay may come with both. */
    void compareBookings(@Nullable NodeState before, ObjIntConsumer<Booking> action) {
        bookings.compare(before == null ? BookingList.NONE : before.bookings, action);
    }

    public boolean anyBooking(Predicate<Booking> such) {
        return bookings.any(such);
    }

    /** Whether nothing at all is booked on it. */
    public boolean isIdle() {
        return bookings.isEmpty();
    }

    /** The most portions that one replica could take: all its free devices, or else what is left of the emptiest. */
    public long deviceRoom() {
        return freeDevices > 0 ? (long) freeDevices * ResourceRequest.WHOLE : largestFreePortion;
    }

    public long usedCpu() {
        return usedCpu;
    }

    public long usedMemory() {
        return usedMemory;
    }

    /** Negative where running jobs overbook the node. */
    public long freeCpu() {
        return freeCpu;
    }

    public long freeMemory() {
        return freeMemory;
    }

    /** Whether running jobs overbook its CPU or memory, so that it takes nothing more. */
    public boolean overbooked() {
        return freeCpu() < 0 || freeMemory() < 0;
    }

    /** The portion of a device that is in use, healthy or not. */
    public int used(int device) {
        return used[device];
    }

    /** The portion of a device that can be had: none if it is unhealthy. */
    public int free(int device) {
        return Math.max(0, bank.capacity[device] - used[device]);
    }

    /** Healthy devices that are wholly free. */
    public int freeDevices() {
        return freeDevices;
    }

    public int freeDevices(DeviceSet among) {
        int free = 0;
        for (int i = 0; i < among.size(); i++) {
            free += free(among.get(i)) == ResourceRequest.WHOLE ? 1 : 0;
        }
        return free;
    }

    public int largestFreePortion() {
        return largestFreePortion;
    }

    /** All healthy device capacity that is free, the rest of partly used devices included. */
    public long freePortions() {
        return freePortions;
    }

    /** The taints that keep the replica off. */
    public Stream<Taint> untolerated(ResourceRequest request) {
        return Taint.untolerated(spec.taints(), request.tolerations());
    }
}
