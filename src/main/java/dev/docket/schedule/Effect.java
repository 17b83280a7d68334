package dev.docket.schedule;

import dev.docket.model.Decision;
import dev.docket.model.JobSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;

/** What a decision makes of its job, for whoever keeps jobs from round to round. */
public final class Effect {
    private Effect() {}

    /**
     * The job as the next snapshot has it. Under a grace period what is taken stays in place until it has {@link
     * JobSpec#stopped}. The caller drops a rejected job, and moves one that is back in the queue to the end.
     */
    public static JobSpec on(JobSpec job, Decision decision, Duration gracePeriod, Instant now) {
        return switch (decision.action()) {
            case START -> job.started(now, decision.placements());
            case GROW -> job.grown(decision.placements());
            case WAIT -> job.reserving(decision.placements());
            case REJECT -> job;
            case PREEMPT -> stopping(job.stoppingFor(decision.by()), gracePeriod, now);
            case SHRINK ->
                stopping(
                        job.shrinkingFor(Objects.requireNonNull(decision.by()), decision.placements()),
                        gracePeriod,
                        now);
        };
    }

    private static JobSpec stopping(JobSpec job, Duration gracePeriod, Instant now) {
        return gracePeriod.isZero() ? job.stopped(now) : job;
    }
}
