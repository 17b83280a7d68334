package dev.docket.kernel;

/** What some bookings take of one node. Sums stop short of overflow, or enough overbooking would wrap round to free room. */
final class Load {
    final int[] devices;
    long milliCpu;
    long memory;

    /** Takes over the array. */
    Load(int[] devices, long milliCpu, long memory) {
        this.devices = devices;
        this.milliCpu = milliCpu;
        this.memory = memory;
    }

    static Load none(int devices) {
        return new Load(new int[devices], 0, 0);
    }

    void add(Booking booking) {
        for (int i = 0; i < booking.devices().size(); i++) {
            addPortion(booking.devices().get(i), booking.ask().portion());
        }
        milliCpu = sum(milliCpu, booking.ask().milliCpu());
        memory = sum(memory, booking.ask().memory());
    }

    /** Of each device, of CPU and of memory, whichever of the two takes more. */
    void addLargerOf(Load one, Load other) {
        for (int id = 0; id < devices.length; id++) {
            addPortion(id, Math.max(one.devices[id], other.devices[id]));
        }
        milliCpu = sum(milliCpu, Math.max(one.milliCpu, other.milliCpu));
        memory = sum(memory, Math.max(one.memory, other.memory));
    }

    private void addPortion(int id, int portion) {
        devices[id] = Math.min(2 * Ask.WHOLE, devices[id] + portion);
    }

    private static long sum(long used, long more) {
        return used + more < 0 ? Long.MAX_VALUE : used + more;
    }
}
