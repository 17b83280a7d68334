package dev.docket.trace;

import dev.docket.model.NodeSpec;
import java.util.List;

/**
 * What is replayed.
 *
 * @param jobs in the order of the file, which breaks ties between equal times; ids are distinct
 * @param warnings what the readers noticed, and the rows that they left out and why
 */
public record Trace(List<NodeSpec> nodes, List<TraceJob> jobs, TimeScale timeScale, List<String> warnings) {}
