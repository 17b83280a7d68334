package dev.docket.api.console;

import dev.docket.api.GroupDecision;
import dev.docket.api.JobStage;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a change would do to a group, for the console alone.
 *
 * @param jobs those that the change submits
 * @param decisions all the entries that the log would get about the first of the other jobs
 * @param affected how many other jobs would get an entry
 * @param counts for each action, how many of those other jobs would get it
 * @param hidden how many jobs of other tenants would get an entry, if the caller may not see those
 */
public record EffectsBody(
        String priorityPrefix,
        @Nullable Nodes nodes,
        List<Job> jobs,
        List<GroupDecision> decisions,
        int affected,
        Map<String, Integer> counts,
        int hidden,
        List<String> warnings) {

    /** What a change does to the nodes that it names. */
    public record Nodes(List<String> added, List<String> changed, List<String> removed, int unchanged) {}

    /** A {@code repeat} was submitted before, so nothing would be queued for it. */
    public record Job(
            String id,
            boolean repeat,
            JobStage state,
            @Nullable GroupDecision decision) {}
}
