package dev.docket.model;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A job as its owner describes it.
 *
 * @param priority the job's own, on the policy's scale; the rules decide the one that counts
 * @param roles never empty; a job of like replicas has one role without a name
 * @param running null while the job waits
 */
public record JobSpec(
        String id,
        Kind kind,
        @Nullable String tenant,
        Map<String, String> tags,
        @Nullable Integer priority,
        Instant submittedAt,
        Instant queuedAt,
        List<Role> roles,
        boolean onePerNode,
        boolean preemptible,
        Map<String, String> nodeSelector,
        List<Toleration> tolerations,
        @Nullable Running running) {

    /** Replicas that ask for the same. */
    public record Role(@Nullable String name, int replicas, Resources resources) {}

    /** Where a job runs, with one placement for each replica. */
    public record Running(Instant since, List<Placement> placements) {}

    /** The same job with another selector and other tolerations. */
    public JobSpec placedBy(Map<String, String> selector, List<Toleration> tolerated) {
        return new JobSpec(
                id,
                kind,
                tenant,
                tags,
                priority,
                submittedAt,
                queuedAt,
                roles,
                onePerNode,
                preemptible,
                selector,
                tolerated,
                running);
    }

    public int replicas() {
        int replicas = 0;
        for (Role role : roles) {
            replicas += role.replicas();
        }
        return replicas;
    }
}
