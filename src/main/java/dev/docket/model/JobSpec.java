package dev.docket.model;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A job as its owner describes it.
 *
 * @param priority the job's own, on the policy's scale; the rules decide the one that counts
 * @param roles never empty; a job of like replicas has one role without a name
 * @param running null while the job waits
 * @param reserved the place that is kept for a waiting job while its victims stop, with an entry for each replica; or empty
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
        @Nullable Running running,
        List<Placement> reserved) {

    /** Replicas that ask for the same. */
    public record Role(@Nullable String name, int replicas, Resources resources) {}

    /**
     * Where a job runs, with one placement for each replica.
     *
     * @param stoppingFor the job that has evicted it, if it has not stopped yet
     */
    public record Running(
            Instant since,
            List<Placement> placements,
            @Nullable String stoppingFor) {
        public Running(Instant since, List<Placement> placements) {
            this(since, placements, null);
        }
    }

    public JobBuilder toBuilder() {
        return new JobBuilder(this);
    }

    /** Of an answer's placements, a snapshot keeps all but the affinity group. */
    public JobSpec started(Instant now, List<Placement> placements) {
        List<Placement> kept = placements.stream()
                .map(at -> new Placement(at.node(), at.devices(), at.role(), null))
                .toList();
        return toBuilder().running(new Running(now, kept)).reserved(List.of()).build();
    }

    public JobSpec reserving(List<Placement> placements) {
        return toBuilder().reserved(placements).build();
    }

    /** For a job that is running. */
    public JobSpec stoppingFor(@Nullable String preemptor) {
        Running now = Objects.requireNonNull(running);
        return toBuilder()
                .running(new Running(now.since(), now.placements(), preemptor))
                .build();
    }

    /** Off its nodes, and at the back of the queue. */
    public JobSpec queuedAgain(Instant now) {
        return toBuilder().running(null).queuedAt(now).build();
    }

    /** The first, if the placement names none of them. */
    public Role roleOf(Placement placement) {
        for (Role role : roles) {
            if (Objects.equals(role.name(), placement.role())) {
                return role;
            }
        }
        return roles.get(0);
    }

    public int replicas() {
        int replicas = 0;
        for (Role role : roles) {
            replicas += role.replicas();
        }
        return replicas;
    }
}
