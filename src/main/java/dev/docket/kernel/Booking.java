package dev.docket.kernel;

/** One replica on one node. Jobs and nodes are known by their index, and no two replicas of a job have one number. */
public record Booking(int job, int replica, Ask ask, int node, DeviceSet devices, Phase phase) {
    /** Room that one job is leaving may be reserved for another, so those two overlap and do not add up. */
    public enum Phase {
        RUNNING,
        LEAVING,
        RESERVED
    }

    public Booking(int job, int replica, Ask ask, int node, DeviceSet devices) {
        this(job, replica, ask, node, devices, Phase.RUNNING);
    }

    public long portions() {
        return (long) devices.size() * ask.portion();
    }

    Booking in(Phase next) {
        return new Booking(job, replica, ask, node, devices, next);
    }
}
