package dev.docket.model;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one round decided.
 *
 * @param revision a hash of the rules' content
 * @param decisions moves in the order to carry them out, then waits in queue order, then rejections
 * @param nextDue when a waiting job next reaches a timeout or a promotion, or a job in its way may be evicted
 */
public record Answer(
        String revision,
        List<Decision> decisions,
        List<String> warnings,
        @Nullable Instant nextDue) {
    public Answer(String revision, List<Decision> decisions, List<String> warnings) {
        this(revision, decisions, warnings, null);
    }

    /** None for a job that keeps running, and two for a victim. */
    public List<Decision> decisionsOn(String job) {
        return decisions.stream().filter(decision -> decision.job().equals(job)).toList();
    }
}
