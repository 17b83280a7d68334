package dev.docket.model;

import java.util.List;

/**
 * What one round decided.
 *
 * @param revision a hash of the rules' content
 * @param decisions evictions and starts in the order to carry them out, then waits in queue order, then rejections
 */
public record Answer(String revision, List<Decision> decisions, List<String> warnings) {
    /** None for a job that keeps running, and two for a victim. */
    public List<Decision> decisionsOn(String job) {
        return decisions.stream().filter(decision -> decision.job().equals(job)).toList();
    }
}
