package dev.docket.trace;

import dev.docket.model.JobSpec;
import java.time.Duration;

/**
 * A job of a trace.
 *
 * @param spec waiting, with {@code queuedAt} equal to {@code submittedAt}, in whole milliseconds
 * @param duration how long it runs if nothing stops it, in whole milliseconds; may be zero
 */
public record TraceJob(JobSpec spec, Duration duration) {}
