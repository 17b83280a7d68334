package dev.docket.kernel;

/** One replica on one node. Jobs and nodes are known by their index. */
public record Booking(int job, Ask ask, int node, DeviceSet devices, Phase phase) {
    /** Room that one job is leaving may be reserved for another, so those two overlap and do not add up. */
    public enum Phase {
        RUNNING,
        LEAVING,
        RESERVED
    }

    public Booking(int job, Ask ask, int node, DeviceSet devices) {
        this(job, ask, node, devices, Phase.RUNNING);
    }

    Booking in(Phase next) {
        return new Booking(job, ask, node, devices, next);
    }
}
