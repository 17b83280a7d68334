package dev.docket.model;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes a job, or a changed copy of one. What is not set is as a snapshot leaves it by default. */
public final class JobBuilder {
    private static final List<JobSpec.Role> ONE_EMPTY_REPLICA =
            List.of(new JobSpec.Role(null, 1, new Resources(0, 0, 0, List.of(), null)));

    private final String id;
    private Kind kind = Kind.TASK;
    private @Nullable String tenant;
    private Map<String, String> tags = Map.of();
    private @Nullable Integer priority;
    private Instant submittedAt;
    private Instant queuedAt;
    private List<JobSpec.Role> roles = ONE_EMPTY_REPLICA;
    private boolean onePerNode;
    private boolean preemptible = true;
    private Map<String, String> nodeSelector = Map.of();
    private List<Toleration> tolerations = List.of();
    private @Nullable String keepWithin;
    private @Nullable Duration timeLimit;
    private JobSpec.@Nullable Running running;
    private List<Placement> reserved = List.of();

    public JobBuilder(String id, Instant submittedAt) {
        this.id = id;
        this.submittedAt = submittedAt;
        this.queuedAt = submittedAt;
    }

    JobBuilder(JobSpec job) {
        id = job.id();
        kind = job.kind();
        tenant = job.tenant();
        tags = job.tags();
        priority = job.priority();
        submittedAt = job.submittedAt();
        queuedAt = job.queuedAt();
        roles = job.roles();
        onePerNode = job.onePerNode();
        preemptible = job.preemptible();
        nodeSelector = job.nodeSelector();
        tolerations = job.tolerations();
        keepWithin = job.keepWithin();
        timeLimit = job.timeLimit();
        running = job.running();
        reserved = job.reserved();
    }

    public JobBuilder kind(Kind value) {
        kind = value;
        return this;
    }

    public JobBuilder tenant(@Nullable String value) {
        tenant = value;
        return this;
    }

    public JobBuilder tags(Map<String, String> value) {
        tags = value;
        return this;
    }

    public JobBuilder priority(@Nullable Integer value) {
        priority = value;
        return this;
    }

    public JobBuilder submittedAt(Instant value) {
        submittedAt = value;
        return this;
    }

    public JobBuilder queuedAt(Instant value) {
        queuedAt = value;
        return this;
    }

    public JobBuilder roles(List<JobSpec.Role> value) {
        roles = value;
        return this;
    }

    public JobBuilder onePerNode(boolean value) {
        onePerNode = value;
        return this;
    }

    public JobBuilder preemptible(boolean value) {
        preemptible = value;
        return this;
    }

    public JobBuilder nodeSelector(Map<String, String> value) {
        nodeSelector = value;
        return this;
    }

    public JobBuilder tolerations(List<Toleration> value) {
        tolerations = value;
        return this;
    }

    public JobBuilder keepWithin(@Nullable String value) {
        keepWithin = value;
        return this;
    }

    public JobBuilder timeLimit(@Nullable Duration value) {
        timeLimit = value;
        return this;
    }

    public JobBuilder running(JobSpec.@Nullable Running value) {
        running = value;
        return this;
    }

    public JobBuilder reserved(List<Placement> value) {
        reserved = value;
        return this;
    }

    public JobSpec build() {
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
                nodeSelector,
                tolerations,
                keepWithin,
                timeLimit,
                running,
                reserved);
    }
}
