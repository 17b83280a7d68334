package dev.docket.kernel;

/** One replica on one node. Jobs and nodes are known by their index. */
public record Booking(int job, Ask ask, int node, DeviceSet devices) {}
