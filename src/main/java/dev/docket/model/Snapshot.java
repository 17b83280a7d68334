package dev.docket.model;

import java.time.Instant;
import java.util.List;

/**
 * A cluster at one instant.
 *
 * @param warnings what the reader noticed; the answer repeats them
 */
public record Snapshot(
        Instant now, PolicySpec policy, List<NodeSpec> nodes, List<JobSpec> jobs, List<String> warnings) {}
